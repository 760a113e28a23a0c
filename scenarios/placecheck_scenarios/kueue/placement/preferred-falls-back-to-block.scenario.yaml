name: A job that no rack can hold stays within one block
system: kueue
covers: [preferred, trainjob]
cluster:
  levels: {block: 2, rack: 2, host: 2}
  node: {cpu: 1}
  nodes: {b1-r2-*: {cpu: 0}}
steps:
  - submit: {trainjob: train, numNodes: 3, preferred: rack}
    expect: {train/node: {in: {block: b2}, spans: {rack: 2}}}
