name: An MPI TrainJob has a launcher and numNodes nodes
system: kueue
covers: [trainjob, several-pod-sets]
cluster:
  levels: {rack: 1, host: 4}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 4, resources: {nvidia.com/gpu: 8}, required: rack}
    expect: {train/launcher: {count: 1}, train/node: {count: 4, ranks: ordered}}
