name: A job that waits is admitted when a node turns ready
system: kueue
covers: [unusable-nodes, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {ready: false}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack}
    expect: {pi: pending}
  - recoverNode: a
    expect: {pi: {bound: 3}}
