name: A job that no block can hold spreads over several
system: kueue
covers: [preferred, trainjob]
cluster:
  levels: {block: 3, rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 3, preferred: rack}
    expect: {train: admitted}
    heuristic: {train/node: {shares: {block: [2, 1]}}}
