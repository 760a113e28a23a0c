name: A TrainJob's resourcesPerNode replace those of its runtime
system: kueue
covers: [trainjob, pod-request]
cluster:
  levels: {rack: 1, host: 3}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: train, numNodes: 3, resourcesPerNode: {nvidia.com/gpu: 8}, required: rack}
    expect: {train/node: {spans: {host: 3}}}
