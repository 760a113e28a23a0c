name: The workers of an MPIJob lie within one block, with their ranks in order
system: [kueue, koordinator]
covers: [portable-required, mpijob]
cluster:
  levels: {block: 2, rack: 2, host: 4}
  node: {cpu: 32, nvidia.com/gpu: 8}
steps:
  - submit: {mpijob: pi, workers: 6, resources: {nvidia.com/gpu: 8}, required: block}
    expect:
      pi/worker: {within: block, spans: {rack: 2}, ranks: ordered}
