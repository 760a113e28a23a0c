name: The scarcest resource decides how many pods a node holds
system: kueue
covers: [leaf-room, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 7, nvidia.com/gpu: 8}, r1/b: {nvidia.com/gpu: 3}}
steps:
  - submit: {trainjob: train, numNodes: 4, resources: {cpu: 2, nvidia.com/gpu: 2}, required: rack}
    expect: {train/node: {nodes: {a: 3, b: 1}}}
