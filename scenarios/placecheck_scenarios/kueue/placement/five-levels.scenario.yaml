name: A preferred level deep in a tall topology climbs only as far as it must
system: kueue
covers: [topology-tree, preferred, trainjob]
cluster:
  levels: {zone: 2, spine: 2, block: 2, rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 5, preferred: rack}
    expect: {train/node: {within: spine, ranks: ordered}}
