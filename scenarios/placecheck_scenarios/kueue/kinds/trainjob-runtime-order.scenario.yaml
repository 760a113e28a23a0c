name: A TrainJob's pod sets are placed in the order of its runtime
system: kueue
covers: [trainjob, several-pod-sets]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 3, runLauncherAsNode: true, launcherLast: true, required: rack}
    heuristic: {train/node: {nodes: {r1-h1: 1, r1-h2: 1}}, train/launcher: {nodes: {r1-h3: 1}}}
