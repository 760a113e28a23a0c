name: A node that was lost while the scheduler was stopped is replaced
system: kueue
covers: [restart, replacement]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 1}, required: rack}
  - addNode: r1/r1-h3
  - stop: scheduler
  - removeNode: r1-h2
    expect: {train: {unchanged: true}}
  - start: scheduler
    expect: {train: {evicted: false, nodes: {r1-h1: 1, r1-h3: 1}, bound: 2}}
