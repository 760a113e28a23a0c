name: A TrainJob that waits starts when a node joins a rack
system: [kueue, koordinator]
covers: [portable-waiting, trainjob]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: llm, numNodes: 3, required: rack}
    expect: {llm: pending}
  - addNode: r2/r2-h3
    expect: {llm: {in: {rack: r2}, ranks: ordered}}
