name: Leaders of every size find their places beside their workers among uneven blocks, racks and hosts
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [groups, descent, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 2}
    b1/r2/b: {cpu: 4}
    b1/r2/c: {cpu: 3}
    b1/r2/d: {cpu: 1}
    b2/r3/e: {cpu: 4}
    b2/r4/f: {cpu: 2}
    b2/r4/g: {cpu: 1}
    b3/r5/h: {cpu: 1}
    b3/r5/i: {cpu: 4}
    b3/r5/j: {cpu: 4}
steps:
  - submit:
      workload: first
      preferred: rack
      group: true
      podSets: {leader: {resources: {cpu: 3}}, workers: {pods: 5, resources: {cpu: 2}}}
    expect: {first: admitted}
    heuristic: {first/leader: {nodes: {c: 1}}, first/workers: {nodes: {a: 1, b: 2, e: 2}}}
  - delete: first
  - submit: {workload: second, preferred: host, group: true, podSets: {workers: {}, leader: {resources: {cpu: 3}}}}
    expect: {second: {within: host}}
    heuristic: {second/workers: {nodes: {b: 1}}, second/leader: {nodes: {b: 1}}}
  - delete: second
  - submit: {workload: third, preferred: host, group: true, podSets: {leader: {resources: {cpu: 3}}, workers: {pods: 19}}}
    expect: {third: admitted}
    heuristic: {third/leader: {nodes: {b: 1}}, third/workers: {nodes: {a: 2, b: 1, c: 3, d: 1, e: 4, i: 4, j: 4}}}
  - delete: third
  - submit: {workload: fourth, required: rack, group: true, podSets: {workers: {resources: {cpu: 2}}, leader: {}}}
    expect: {fourth: {within: rack}}
    heuristic: {fourth/workers: {nodes: {e: 1}}, fourth/leader: {nodes: {e: 1}}}
  - delete: fourth
  - submit: {workload: fifth, preferred: block, group: true, podSets: {workers: {}, leader: {resources: {cpu: 2}}}}
    expect: {fifth: {within: block}}
    heuristic: {fifth/workers: {nodes: {g: 1}}, fifth/leader: {nodes: {f: 1}}}
  - delete: fifth
  - submit:
      workload: sixth
      preferred: host
      group: true
      podSets: {leader: {resources: {cpu: 3}}, workers: {pods: 2, resources: {cpu: 2}}}
    expect: {sixth: {within: rack}}
    heuristic: {sixth/leader: {nodes: {c: 1}}, sixth/workers: {nodes: {b: 2}}}
  - delete: sixth
  - submit: {workload: seventh, preferred: block, group: true, podSets: {leader: {}, workers: {pods: 3}}}
    expect: {seventh: {within: block}}
    heuristic: {seventh/leader: {nodes: {e: 1}}, seventh/workers: {nodes: {e: 3}}}
  - delete: seventh
  - submit:
      workload: eighth
      required: block
      group: true
      podSets: {workers: {pods: 2, resources: {cpu: 3}}, leader: {resources: {cpu: 2}}}
    expect: {eighth: {within: block}}
    heuristic: {eighth/workers: {nodes: {b: 1, c: 1}}, eighth/leader: {nodes: {a: 1}}}
  - delete: eighth
  - submit: {workload: ninth, preferred: host, group: true, podSets: {leader: {resources: {cpu: 4}}, workers: {pods: 12}}}
    expect: {ninth: admitted}
    heuristic: {ninth/leader: {nodes: {b: 1}}, ninth/workers: {nodes: {a: 2, c: 3, d: 1, e: 4, f: 2}}}
