name: Cordoning a node moves nothing off it
system: kueue
covers: [taint-failure, mpijob]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 1, runLauncherAsWorker: true, required: rack}
  - cordon: r1-h1
    expect: {pi: {evicted: false, unchanged: true}}
