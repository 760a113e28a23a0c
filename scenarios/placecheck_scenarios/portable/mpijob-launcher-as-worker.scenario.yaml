name: An MPIJob whose launcher is a worker keeps its workers' ranks in order
system: [kueue, koordinator]
covers: [portable-ranks, mpijob]
cluster:
  levels: {block: 1, rack: 2, host: 4}
  node: {cpu: 32, nvidia.com/gpu: 8}
steps:
  - submit: {mpijob: pi, workers: 6, runLauncherAsWorker: true, resources: {nvidia.com/gpu: 8}, required: block}
    expect:
      pi/worker: {within: block, ranks: ordered}
