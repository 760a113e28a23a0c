name: A group of plain pods is placed as one gang, in the order of its indexes
system: kueue
covers: [podgroup, rank-order]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
steps:
  - submit: {podgroup: train, pods: 4, required: rack}
    expect: {train: {within: rack, ranks: ordered, bound: 4}}
  - kill: train/main/1
    expect: {train: {ranks: ordered, bound: 4}}
  - finish: train
    expect: {train: finished}
