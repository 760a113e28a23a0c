name: A pod that waits for a host does not go on waiting once that host has been removed and replaced
system: kueue
covers: [node-failure, replacement, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}}
steps:
  - submit: {job: train, required: rack}
  - addNode: {r1/b: {cpu: 1}}
  - cordon: a
  - kill: train/main/0
  - removeNode: a
    expect: {train: {nodes: {b: 1}, bound: 1}}
