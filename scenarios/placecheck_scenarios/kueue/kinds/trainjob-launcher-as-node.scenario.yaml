name: Under runLauncherAsNode the launcher is one of numNodes, and as large as a node
system: kueue
covers: [trainjob]
cluster:
  levels: {rack: 1, host: 4}
  node: {nvidia.com/gpu: 8}
steps:
  - submit:
      {trainjob: train, runtime: mpi, numNodes: 4, runLauncherAsNode: true, resourcesPerNode: {nvidia.com/gpu: 8}, required: rack}
    expect: {train/node: {count: 3, ranks: ordered}, train: {spans: {host: 4}}}
