name: A rack that holds the workers but not their leader too does not admit the group
system: kueue
covers: [groups, mpijob]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 2, runLauncherAsWorker: true, required: rack, group: true}
    expect: {pi: {state: pending, because: room}}
