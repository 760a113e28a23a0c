name: A TrainJob's pods come in fours for each rack
system: [kueue, koordinator]
covers: [portable-slices, trainjob]
cluster:
  levels: {block: 1, rack: 2, host: 6}
  node: {cpu: 1}
steps:
  - submit: {trainjob: llm, numNodes: 8, required: block, slices: {rack: 4}}
    expect: {llm: {shares: {rack: [4, 4]}, ranks: ordered}}
