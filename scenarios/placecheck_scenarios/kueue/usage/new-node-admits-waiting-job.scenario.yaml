name: A job that waits for room is admitted when a node is added
system: kueue
covers: [flavor-membership, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
  - addNode: r2/b
    expect: {train: {state: pending, because: room}}
  - addNode: r1/c
    expect: {train/node: {nodes: {a: 1, c: 1}}}
