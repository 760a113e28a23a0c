name: A TrainJob's runtime patch can ask for a topology
system: kueue
covers: [trainjob, required]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r2/b: {}, r2/c: {}}
steps:
  - submit: {trainjob: train, numNodes: 2, patches: {node: {required: rack}}}
    expect: {train/node: {in: {rack: r2}, ranks: ordered}}
