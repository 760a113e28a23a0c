name: A TrainJob's resourcesPerNode count for each of its nodes
description: Up to Trainer v2.2 they replace the runtime's resources, and from v2.3 they are merged with them.
system: kueue
covers: [trainjob, pod-request]
cluster:
  levels: {rack: 1, host: 3}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: train, numNodes: 3, resourcesPerNode: {nvidia.com/gpu: 8}, required: rack}
    expect: {train/node: {spans: {host: 3}}}
