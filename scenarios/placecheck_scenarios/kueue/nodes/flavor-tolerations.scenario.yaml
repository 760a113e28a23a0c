name: A flavor's tolerations count for its pods, and are added to them
system: kueue
covers: [node-filters, gating, trainjob]
cluster:
  levels: {rack: 1, host: 1}
  node: {taints: nvidia.com/gpu=present}
kueue: {flavors: {gpu: {tolerations: nvidia.com/gpu}}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
    expect: {train/node: {bound: 2}}
