name: A grouped leader that requests nothing goes with its workers
system: kueue
covers: [groups, one-flavor, mpijob]
cluster: {levels: {rack: 2, host: 1}}
steps:
  - submit: {mpijob: pi, workers: 2, runLauncherAsWorker: true, required: rack, group: true, launcher: {resources: {}}}
    expect: {pi: {within: rack}}
