name: A node that was deleted while the scheduler was stopped is replaced
system: kueue
pods: false
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 1}, required: rack}
  - stop: scheduler
  - removeNode: r1-h2
  - start: scheduler
