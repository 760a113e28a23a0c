name: A lost pod of a job that asks only for slices is replaced in its slice's rack
system: kueue
covers: [replacement, slices, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, slices: {rack: 2}}
  - addNode: r1/r1-h3
  - removeNode: r1-h2
    expect: {train: {evicted: false, nodes: {r1-h1: 1, r1-h3: 1}}}
