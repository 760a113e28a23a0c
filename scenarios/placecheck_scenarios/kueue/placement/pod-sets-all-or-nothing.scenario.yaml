name: If one pod set has no room, none is placed, and its room stays free
system: kueue
covers: [several-pod-sets, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {mpijob: big, workers: 2, runLauncherAsWorker: true, required: rack}
    expect: {big: {state: pending, because: room}}
  - submit: {job: small, pods: 2, required: rack}
    expect: {small: admitted}
