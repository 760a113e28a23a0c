name: A later pod set sees the room that an earlier one took
system: kueue
covers: [several-pod-sets, mpijob]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 2, runLauncherAsWorker: true, required: rack}
    expect: {pi: {shares: {host: [1, 1, 1]}}}
