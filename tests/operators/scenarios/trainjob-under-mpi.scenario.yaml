name: A TrainJob under MPI has a launcher, which may be one of its nodes
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
steps:
  - submit: {trainjob: first, runtime: mpi, numNodes: 3, runLauncherAsNode: true, required: rack}
    expect: {first: {bound: 3}}
  - submit: {trainjob: second, runtime: mpi, numNodes: 2, launcherLast: true, required: rack}
    expect: {second: {bound: 3}}
  - finish: first
    expect: {first: finished}
