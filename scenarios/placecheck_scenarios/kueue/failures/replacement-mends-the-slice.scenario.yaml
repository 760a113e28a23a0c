name: A lost pod is replaced in the rack of its broken slice
system: kueue
covers: [replacement, slices, jobset]
pods: false
cluster:
  levels: [block, rack, host]
  node: {cpu: 1}
  nodes: {b1/r1/a: {}, b1/r1/b: {}, b1/r2/c: {}, b1/r2/d: {}}
steps:
  - submit: {jobset: train, jobs: {workers: {replicas: 2, pods: 2}}, required: block, slices: {rack: 2}}
  - addNode: {b1/r1/e: {}, b1/r2/f: {cpu: 4}}
  - removeNode: d
    expect: {train/workers: {evicted: false, nodes: {a: 1, b: 1, c: 1, f: 1}}}
