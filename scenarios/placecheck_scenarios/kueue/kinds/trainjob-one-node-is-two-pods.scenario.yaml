name: Under runLauncherAsNode a TrainJob of one node still has a node beside its launcher
system: kueue
covers: [trainjob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 1, runLauncherAsNode: true, required: rack}
    heuristic: {train: {count: 2}}
