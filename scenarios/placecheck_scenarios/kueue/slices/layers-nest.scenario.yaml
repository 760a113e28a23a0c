name: Layers keep slices of four in racks, and pairs on hosts
system: kueue
covers: [layers, trainjob]
cluster:
  levels: {block: 1, rack: 2, host: 3}
  node: {cpu: 3}
steps:
  - submit: {trainjob: train, numNodes: 8, required: block, slices: {rack: 4, host: 2}}
    expect: {train/node: {shares: {rack: [4, 4], host: [2, 2, 2, 2]}, ranks: ordered}}
