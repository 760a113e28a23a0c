name: A launcher that is a worker keeps rank order
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 3}
steps:
  - submit: {mpijob: pi, workers: 11, runLauncherAsWorker: true, preferred: rack}
    expect: {pi/worker: {spans: {rack: 2}}}
