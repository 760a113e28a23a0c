name: A TrainJob that prefers a rack gets the one that has room
system: [kueue, koordinator]
covers: [portable-preferred, trainjob]
cluster:
  levels: {block: 1, rack: 3, host: 3}
  node: {cpu: 1}
  nodes: {"b1-r[13]-h1": {used: {cpu: 1}}}
steps:
  - submit: {trainjob: llm, numNodes: 3, preferred: rack}
    expect: {llm: {in: {rack: b1-r2}, ranks: ordered}}
