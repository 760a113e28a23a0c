name: With a provisioning check, quota is reserved first and placement waits for the new nodes
system: kueue
covers: [second-pass, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit: {trainjob: train, numNodes: 2, resources: {cpu: 1}, required: rack}
    expect: {train: {state: reserved, placed: false}}
  - addNode: [r1/a, r1/b]
  - answerCheck: train
    expect: {train/node: {nodes: {a: 1, b: 1}, ranks: ordered}}
