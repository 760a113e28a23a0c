name: Balanced placement shares out pods and slices among uneven blocks, racks and hosts
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [balanced, slices, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 4}
    b1/r1/b: {cpu: 4}
    b1/r2/c: {cpu: 2}
    b1/r2/d: {cpu: 1}
    b1/r2/e: {cpu: 3}
    b2/r3/f: {cpu: 2}
    b2/r4/g: {cpu: 2}
    b2/r4/h: {cpu: 4}
    b2/r5/i: {cpu: 2}
    b2/r5/j: {cpu: 2}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: first, pods: 12, preferred: rack}
    expect: {first: admitted}
    heuristic: {first: {nodes: {a: 4, b: 4, c: 2, e: 2}}}
  - delete: first
  - submit: {job: second, preferred: block, resources: {cpu: 2}}
    expect: {second: admitted}
    heuristic: {second: {nodes: {f: 1}}}
  - delete: second
  - submit: {job: third, pods: 20, preferred: block, slices: {host: 2}}
    expect: {third: admitted}
    heuristic: {third: {nodes: {a: 4, b: 4, f: 2, g: 2, h: 4, i: 2, j: 2}}}
  - delete: third
  - submit: {job: fourth, pods: 6, preferred: host, slices: {host: 2}}
    expect: {fourth: admitted}
    heuristic: {fourth: {nodes: {a: 4, b: 2}}}
  - delete: fourth
  - submit: {job: fifth, pods: 10, preferred: rack, slices: {host: 2}}
    expect: {fifth: admitted}
    heuristic: {fifth: {nodes: {a: 4, b: 4, c: 2}}}
  - delete: fifth
  - submit: {job: sixth, pods: 9, preferred: block}
    expect: {sixth: admitted}
    heuristic: {sixth: {nodes: {g: 1, h: 4, i: 2, j: 2}}}
  - delete: sixth
  - submit: {job: seventh, preferred: host, resources: {cpu: 2}}
    expect: {seventh: admitted}
    heuristic: {seventh: {nodes: {a: 1}}}
