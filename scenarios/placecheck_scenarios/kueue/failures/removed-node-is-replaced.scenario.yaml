name: Only the pods of a removed node move, and they stay in the required rack
system: kueue
covers: [replacement, node-failure, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}, r1/c: {}, r1/d: {cpu: 0}}
steps:
  - submit: {trainjob: train, numNodes: 3, required: rack}
  - addNode: {r1/e: {cpu: 4}, r2/f: {}}
  - removeNode: c
    expect: {train/node: {evicted: false, nodes: {a: 1, b: 1, e: 1}, bound: 3}}
