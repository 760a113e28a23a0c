name: An MPIJob whose launcher is a worker keeps rank order
source: https://github.com/kubernetes-sigs/kueue/issues/8471
system: kueue
covers: [index-offset, rank-order, mpijob]
cluster:
  levels: {block: 1, rack: 2, host: 8}
  node: {cpu: 32, nvidia.com/gpu: 8}
steps:
  - submit: {mpijob: pi, workers: 12, runLauncherAsWorker: true, resources: {nvidia.com/gpu: 8}, required: block}
    expect:
      pi/worker: {within: block, spans: {rack: 2}, ranks: ordered}
