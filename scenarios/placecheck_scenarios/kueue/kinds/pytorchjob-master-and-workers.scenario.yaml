name: A PyTorchJob's master and workers are placed, the workers in rank order
system: kueue
covers: [pytorchjob, rank-order]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
steps:
  - submit: {pytorchjob: train, workers: 4, required: rack}
    expect: {train/worker: {within: rack, ranks: ordered}, train: {bound: 5}}
  - finish: train
    expect: {train: finished}
