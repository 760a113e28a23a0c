name: A leader that fits only some hosts decides which domains its group gets
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [groups, descent, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 1}
    b1/r1/b: {cpu: 1}
    b1/r2/c: {cpu: 3}
    b1/r2/d: {cpu: 4}
    b1/r3/e: {cpu: 4}
    b1/r3/f: {cpu: 2}
    b2/r4/g: {cpu: 4}
    b2/r5/h: {cpu: 3}
    b2/r5/i: {cpu: 3}
steps:
  - submit: {workload: first, preferred: block, group: true, podSets: {workers: {pods: 2, resources: {cpu: 2}}, leader: {}}}
    expect: {first: {within: block}}
    heuristic: {first/workers: {nodes: {g: 1, h: 1}}, first/leader: {nodes: {g: 1}}}
  - delete: first
  - submit:
      workload: second
      preferred: block
      group: true
      podSets: {workers: {resources: {cpu: 3}}, leader: {resources: {cpu: 4}}}
    expect: {second: {within: block}}
    heuristic: {second/workers: {nodes: {c: 1}}, second/leader: {nodes: {d: 1}}}
  - delete: second
  - submit:
      workload: third
      preferred: rack
      group: true
      podSets: {leader: {resources: {cpu: 3}}, workers: {pods: 2, resources: {cpu: 2}}}
    expect: {third: {within: rack}}
    heuristic: {third/leader: {nodes: {c: 1}}, third/workers: {nodes: {d: 2}}}
  - delete: third
  - submit: {workload: fourth, preferred: rack, group: true, podSets: {leader: {}, workers: {pods: 3, resources: {cpu: 3}}}}
    expect: {fourth: {within: block}}
    heuristic: {fourth/leader: {nodes: {d: 1}}, fourth/workers: {nodes: {c: 1, d: 1, e: 1}}}
  - delete: fourth
  - submit:
      workload: fifth
      preferred: block
      group: true
      podSets: {workers: {pods: 8, resources: {cpu: 2}}, leader: {resources: {cpu: 4}}}
    expect: {fifth: admitted}
    heuristic: {fifth/workers: {nodes: {c: 1, e: 2, f: 1, g: 2, h: 1, i: 1}}, fifth/leader: {nodes: {d: 1}}}
