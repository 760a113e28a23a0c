name: A node that is not ready is replaced only once the job's pods on it are gone
system: kueue
covers: [node-failure, replacement, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
  - addNode: r1/c
  - failNode: {node: b, ago: 60}
    expect: {train/node: {unchanged: true}}
  - drain: b
    expect: {train/node: {nodes: {a: 1, c: 1}, bound: 2}}
