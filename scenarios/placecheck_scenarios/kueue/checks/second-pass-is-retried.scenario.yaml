name: A second pass that finds no room is tried again
system: kueue
covers: [second-pass, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - answerCheck: train
    expect: {train: reserved}
  - addNode: r1/b
    expect: {train: {bound: 2}}
