name: A pod that is made again goes back to the node of its rank
system: kueue
covers: [rank-order, gating, trainjob]
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 4, required: rack}
  - kill: train/node/2
    expect: {train/node: {ranks: ordered, unchanged: true, bound: 4}}
