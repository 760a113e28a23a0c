name: The second pass keeps to the nodes that the check selects
system: kueue
covers: [second-pass, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/old: {cpu: 3}, r2/new: {labels: {request: pi}}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack}
  - answerCheck: {job: pi, nodeSelector: {request: pi}}
    expect: {pi: {nodes: {new: 3}, bound: 3}}
