name: A launcher that is grouped with its workers shares their rack
system: [kueue, koordinator]
covers: [portable-required, mpijob]
cluster:
  levels: {rack: 2, host: 4}
  node: {nvidia.com/gpu: 8}
  nodes: {r1-h1: {used: {nvidia.com/gpu: 1}}}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, group: true, resources: {nvidia.com/gpu: 8}, required: rack}
    expect:
      pi: {in: {rack: r2}}
      pi/worker: {ranks: ordered}
