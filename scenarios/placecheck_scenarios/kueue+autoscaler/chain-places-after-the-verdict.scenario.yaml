name: A job is placed in its rack once the autoscaler has found room
system: kueue+autoscaler
covers: [chain-verdict, mpijob]
cluster: {levels: {rack: 2, host: 4}, node: {nvidia.com/gpu: 8}}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, resources: {nvidia.com/gpu: 8}, required: rack}
    expect: {pi/worker: {within: rack, ranks: ordered, bound: 3}}
