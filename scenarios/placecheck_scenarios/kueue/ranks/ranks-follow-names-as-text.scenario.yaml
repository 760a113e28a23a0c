name: Slots are ordered by name as text, so node-10 comes before node-2
system: kueue
covers: [rank-order, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/node-1: {}, r1/node-2: {}, r1/node-10: {}}
steps:
  - submit: {trainjob: train, numNodes: 3, required: rack}
    heuristic: {train/node: {ranks: [node-1, node-10, node-2]}}
