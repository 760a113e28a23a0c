name: An MPIJob of more than ten workers keeps rank order
system: [kueue, koordinator]
covers: [portable-ranks, mpijob]
cluster:
  levels: {block: 1, rack: 2, host: 8}
  node: {cpu: 32, nvidia.com/gpu: 8}
steps:
  - submit: {mpijob: pi, workers: 12, resources: {nvidia.com/gpu: 8}, required: block}
    expect:
      pi/worker: {within: block, spans: {rack: 2}, ranks: ordered}
