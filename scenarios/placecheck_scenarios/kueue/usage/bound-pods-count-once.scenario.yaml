name: The pods of an admitted job are not counted again once they are bound
system: kueue
covers: [placed-usage, unmanaged-usage, mpijob]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 4}
steps:
  - submit: {mpijob: first, workers: 1, runLauncherAsWorker: true}
    expect: {first: {bound: 2}}
  - submit: {mpijob: second, workers: 1, runLauncherAsWorker: true, required: host}
    expect: {second: {bound: 2}}
