name: The nodes of a TrainJob with an MPI runtime lie within one rack
system: [kueue, koordinator]
covers: [portable-required, trainjob]
cluster:
  levels: {rack: 2, host: 4}
  node: {nvidia.com/gpu: 8}
  nodes: {r1-h4: {cordoned: true}}
steps:
  - submit: {trainjob: llm, runtime: mpi, numNodes: 4, resources: {nvidia.com/gpu: 8}, required: rack}
    expect:
      llm/node: {in: {rack: r2}, ranks: ordered}
