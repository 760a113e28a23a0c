name: Lost pods are replaced within the domain or the slice that they belong to, at every level
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [replacement, slices, job, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 7}
    b1/r1/b: {cpu: 4}
    b1/r2/c: {cpu: 8}
    b1/r2/d: {cpu: 6}
    b1/r3/e: {cpu: 2}
    b1/r3/f: {cpu: 8}
    b2/r4/g: {cpu: 5}
    b2/r5/h: {cpu: 3}
steps:
  - submit:
      workload: first
      podSets: {x: {pods: 8, preferred: block, slices: {block: 8, rack: 4, host: 2}}, y: {pods: 2, preferred: rack, slices: {rack: 2}}}
    heuristic: {first/x: {nodes: {a: 4, b: 4}}, first/y: {nodes: {a: 2}}}
  - removeNode: a
    heuristic: {first: {evicted: false}, first/x: {nodes: {b: 4, f: 4}}, first/y: {nodes: {h: 2}}}
  - delete: first
  - addNode: {b1/r1/a: {cpu: 7}}
  - submit: {job: second, pods: 6, preferred: rack, slices: {rack: 6, host: 3}, resources: {cpu: 2}}
    heuristic: {second: {nodes: {c: 3, d: 3}}}
  - removeNode: d
    heuristic: {second: {evicted: NodeFailures}}
  - delete: second
  - addNode: {b1/r2/d: {cpu: 6}}
  - submit: {job: third, pods: 4, slices: {block: 4, rack: 2}, resources: {cpu: 2}}
    heuristic: {third: {nodes: {a: 2, b: 2}}}
  - removeNode: b
    heuristic: {third: {evicted: false, nodes: {a: 2, e: 1, f: 1}}}
  - delete: third
  - addNode: {b1/r1/b: {cpu: 4}}
  - submit: {job: fourth, pods: 12, required: block, slices: {rack: 6, host: 2}}
    heuristic: {fourth: {nodes: {c: 6, d: 6}}}
  - removeNode: c
    heuristic: {fourth: {within: block, evicted: false, nodes: {a: 2, b: 4, d: 6}}}
  - delete: fourth
  - addNode: {b1/r2/c: {cpu: 8}}
  - submit: {job: fifth, pods: 5, unconstrained: true, resources: {cpu: 2}}
    heuristic: {fifth: {nodes: {b: 2, e: 1, g: 1, h: 1}}}
  - removeNode: h
    heuristic: {fifth: {evicted: false, nodes: {b: 2, e: 1, g: 2}}}
  - delete: fifth
  - addNode: {b2/r5/h: {cpu: 3}}
  - submit:
      workload: sixth
      resources: {cpu: 2}
      podSets: {x: {pods: 4, preferred: block, slices: {block: 4}}, y: {preferred: host}}
    heuristic: {sixth/x: {nodes: {a: 2, b: 2}}, sixth/y: {nodes: {a: 1}}}
  - removeNode: b
    heuristic: {sixth: {evicted: false}, sixth/x: {nodes: {a: 2, f: 2}}}
