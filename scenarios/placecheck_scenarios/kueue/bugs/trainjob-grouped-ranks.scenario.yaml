name: A grouped TrainJob keeps rank order
system: kueue
covers: [group-offset, sub-groups, trainjob]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 13, runLauncherAsNode: true, required: rack, group: true}
    expect: {train/node: {ranks: ordered}}
