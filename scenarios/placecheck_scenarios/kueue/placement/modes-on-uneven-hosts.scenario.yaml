name: Required, preferred and unconstrained jobs find their places among uneven blocks, racks and hosts
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [required, preferred, unconstrained, best-fit, least-free-capacity, descent, job, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 6}
    b1/r1/b: {cpu: 5}
    b1/r1/c: {cpu: 4}
    b1/r2/d: {cpu: 3}
    b1/r2/e: {cpu: 3}
    b1/r3/f: {cpu: 3}
    b1/r3/g: {cpu: 2}
    b2/r4/h: {cpu: 7}
    b2/r4/i: {cpu: 3}
    b2/r5/j: {cpu: 6}
    b2/r5/k: {cpu: 3}
    b2/r6/l: {cpu: 6}
steps:
  - submit: {workload: first, podSets: {x: {pods: 11, unconstrained: true}, y: {required: block, resources: {cpu: 3}}}}
    expect: {first/y: {within: block}}
    heuristic: {first/x: {nodes: {d: 3, e: 3, f: 3, g: 2}}, first/y: {nodes: {b: 1}}}
  - delete: first
  - submit: {workload: second, resources: {cpu: 2}, podSets: {x: {pods: 3, preferred: block}, y: {required: host}}}
    expect: {second/x: {within: block}, second/y: {within: host}}
    heuristic: {second/x: {nodes: {a: 3}}, second/y: {nodes: {d: 1}}}
  - delete: second
  - submit: {job: third, pods: 20, preferred: host, resources: {cpu: 2}}
    expect: {third: admitted}
    heuristic: {third: {nodes: {a: 3, b: 2, c: 2, d: 1, e: 1, h: 3, i: 1, j: 3, k: 1, l: 3}}}
  - delete: third
  - submit: {workload: fourth, podSets: {x: {pods: 15, preferred: rack}, y: {pods: 4, unconstrained: true}}}
    expect: {fourth/x: {within: rack}}
    heuristic: {fourth/x: {nodes: {a: 6, b: 5, c: 4}}, fourth/y: {nodes: {j: 4}}}
  - delete: fourth
  - submit: {workload: fifth, resources: {cpu: 2}, podSets: {x: {pods: 2, preferred: host}, y: {pods: 4, required: host}}}
    heuristic: {fifth: {state: pending, because: room}}
  - delete: fifth
  - submit: {job: sixth, pods: 8, unconstrained: true, resources: {cpu: 3}}
    expect: {sixth: admitted}
    heuristic: {sixth: {nodes: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, i: 1, k: 1}}}
