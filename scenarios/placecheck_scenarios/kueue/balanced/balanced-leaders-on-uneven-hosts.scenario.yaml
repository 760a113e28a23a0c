name: Balanced placement finds room for leaders of every size among uneven blocks, racks and hosts
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [balanced, groups, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 5}
    b1/r1/b: {cpu: 8}
    b1/r2/c: {cpu: 6}
    b1/r2/d: {cpu: 8}
    b2/r3/e: {cpu: 5}
    b2/r3/f: {cpu: 1}
    b3/r4/g: {cpu: 6}
    b3/r4/h: {cpu: 8}
    b3/r5/i: {cpu: 2}
    b3/r5/j: {cpu: 6}
    b3/r5/k: {cpu: 7}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {workload: first, preferred: block, group: true, podSets: {workers: {pods: 41}, leader: {resources: {cpu: 6}}}}
    expect: {first: admitted}
    heuristic: {first/workers: {nodes: {a: 5, b: 8, c: 2, d: 8, g: 1, h: 8, i: 2, j: 6, k: 1}}, first/leader: {nodes: {k: 1}}}
  - delete: first
  - submit: {workload: second, preferred: rack, group: true, podSets: {workers: {resources: {cpu: 2}}, leader: {}}}
    expect: {second: admitted}
    heuristic: {second/workers: {nodes: {c: 1}}, second/leader: {nodes: {c: 1}}}
  - delete: second
  - submit: {workload: third, preferred: rack, group: true, podSets: {workers: {pods: 5}, leader: {resources: {cpu: 4}}}}
    expect: {third: admitted}
    heuristic: {third/workers: {nodes: {a: 2, b: 3}}, third/leader: {nodes: {b: 1}}}
  - delete: third
  - submit: {workload: fourth, preferred: block, group: true, resources: {cpu: 2}, podSets: {workers: {pods: 2}, leader: {}}}
    expect: {fourth: admitted}
    heuristic: {fourth/workers: {nodes: {b: 2}}, fourth/leader: {nodes: {b: 1}}}
  - delete: fourth
  - submit:
      workload: fifth
      preferred: rack
      group: true
      podSets: {leader: {resources: {cpu: 5}}, workers: {pods: 5, resources: {cpu: 2}}}
    expect: {fifth: admitted}
    heuristic: {fifth/leader: {nodes: {k: 1}}, fifth/workers: {nodes: {i: 1, j: 3, k: 1}}}
  - delete: fifth
  - submit:
      workload: sixth
      preferred: rack
      group: true
      podSets: {leader: {resources: {cpu: 4}}, workers: {pods: 4, resources: {cpu: 3}}}
    expect: {sixth: admitted}
    heuristic: {sixth/leader: {nodes: {b: 1}}, sixth/workers: {nodes: {a: 1, b: 1, c: 2}}}
  - delete: sixth
  - submit: {workload: seventh, preferred: rack, group: true, podSets: {workers: {pods: 25}, leader: {resources: {cpu: 2}}}}
    expect: {seventh: admitted}
    heuristic: {seventh/workers: {nodes: {g: 6, h: 6, j: 6, k: 7}}, seventh/leader: {nodes: {h: 1}}}
  - delete: seventh
  - submit: {workload: eighth, preferred: rack, group: true, podSets: {leader: {resources: {cpu: 4}}, workers: {pods: 14}}}
    expect: {eighth: admitted}
    heuristic: {eighth/leader: {nodes: {b: 1}}, eighth/workers: {nodes: {a: 5, b: 4, c: 5}}}
