name: Freed room goes to the waiting job with the highest priority
system: kueue
covers: [queue-order, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: blocker, pods: 2, required: rack}
  - submit: {mpijob: low, runLauncherAsWorker: true, required: rack, priority: 1}
  - submit: {mpijob: high, runLauncherAsWorker: true, required: rack, priority: 2}
  - finish: blocker
    expect: {high: admitted, low: pending}
