name: Slices need no level for the whole pod set
system: kueue
covers: [slices, least-free-capacity, trainjob]
cluster:
  levels: {block: 2, rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 4, slices: {rack: 2}}
    expect: {train/node: {shares: {rack: [2, 2]}, bound: 4}}
