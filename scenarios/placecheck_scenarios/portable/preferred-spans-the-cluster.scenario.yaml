name: A TrainJob that fits in no block is spread, with its ranks in order
system: [kueue, koordinator]
covers: [portable-preferred, portable-ranks, trainjob]
cluster:
  levels: {block: 2, rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: llm, numNodes: 7, preferred: block}
    expect: {llm: {shares: {block: [4, 3]}, ranks: ordered}}
