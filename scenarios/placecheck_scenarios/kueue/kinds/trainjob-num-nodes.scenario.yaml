name: A torch TrainJob has as many pods as its numNodes
source: https://github.com/kubernetes-sigs/kueue/issues/8101
system: kueue
covers: [trainjob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {trainjob: train, numNodes: 5, required: rack}
    expect: {train/node: {count: 5, bound: 5}}
