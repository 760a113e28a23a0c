name: Cordoning a node moves nothing off it
system: kueue
covers: [taint-failure, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 1, runLauncherAsWorker: true, required: rack}
  - addNode: r1/r1-h3
  - cordon: r1-h1
    expect: {pi: {evicted: false, unchanged: true}}
