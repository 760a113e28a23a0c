name: A job that waits for room gets it when another finishes
system: kueue
covers: [placed-usage, mpijob]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {mpijob: first, workers: 2, runLauncherAsWorker: true, required: rack}
  - submit: {mpijob: second, workers: 2, runLauncherAsWorker: true, required: rack}
    expect: {second: {state: pending, because: room}}
  - finish: first
    expect: {first: finished, second: {bound: 3}}
