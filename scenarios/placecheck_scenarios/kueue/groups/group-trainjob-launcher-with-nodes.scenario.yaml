name: A TrainJob's launcher can be grouped with its nodes
system: kueue
covers: [groups, trainjob]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r2/b: {}, r2/c: {}, r2/d: {}}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 3, runLauncherAsNode: true, required: rack, group: true}
    expect: {train: {in: {rack: r2}, count: 3}}
