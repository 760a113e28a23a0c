name: Slices and layers of every level find their places among uneven blocks, racks and hosts
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [slices, layers, descent, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 6}
    b1/r2/b: {cpu: 9}
    b2/r3/c: {cpu: 3}
    b2/r3/d: {cpu: 9}
    b2/r3/e: {cpu: 2}
    b3/r4/f: {cpu: 6}
    b3/r4/g: {cpu: 9}
    b3/r4/h: {cpu: 6}
    b3/r5/i: {cpu: 5}
    b3/r5/j: {cpu: 2}
steps:
  - submit: {job: first, pods: 8, preferred: block, slices: {block: 4, host: 2}}
    expect: {first: {within: block}}
    heuristic: {first: {nodes: {c: 2, d: 4, e: 2}}}
  - delete: first
  - submit: {job: second, pods: 12, preferred: host, slices: {host: 2}, resources: {cpu: 2}}
    expect: {second: admitted}
    heuristic: {second: {nodes: {d: 4, f: 2, g: 4, h: 2}}}
  - delete: second
  - submit: {job: third, pods: 4, required: block, slices: {rack: 4}, resources: {cpu: 2}}
    expect: {third: {within: block}}
    heuristic: {third: {nodes: {c: 1, d: 2, e: 1}}}
  - delete: third
  - submit: {job: fourth, pods: 4, slices: {block: 4, rack: 4, host: 2}, resources: {cpu: 2}}
    expect: {fourth: admitted}
    heuristic: {fourth: {nodes: {b: 4}}}
  - delete: fourth
  - submit: {job: fifth, pods: 6, slices: {block: 6, host: 3}, resources: {cpu: 3}}
    expect: {fifth: {state: pending, because: room}}
  - delete: fifth
  - submit: {job: sixth, pods: 8, slices: {host: 2}}
    expect: {sixth: admitted}
    heuristic: {sixth: {nodes: {c: 2, d: 4, e: 2}}}
  - delete: sixth
  - submit: {job: seventh, pods: 15, required: rack, slices: {host: 3}}
    expect: {seventh: {within: rack}}
    heuristic: {seventh: {nodes: {f: 6, g: 9}}}
  - delete: seventh
  - submit: {job: eighth, pods: 4, slices: {rack: 2}, resources: {cpu: 3}}
    expect: {eighth: admitted}
    heuristic: {eighth: {nodes: {c: 1, d: 3}}}
