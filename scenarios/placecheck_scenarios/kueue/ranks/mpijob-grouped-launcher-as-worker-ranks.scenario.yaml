name: A grouped MPIJob whose launcher is a worker keeps rank order
system: kueue
covers: [group-offset, rank-order, mpijob]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 12, runLauncherAsWorker: true, required: rack, group: true}
    expect: {pi/worker: {ranks: ordered}}
    heuristic: {pi: {ranks: ordered}}
