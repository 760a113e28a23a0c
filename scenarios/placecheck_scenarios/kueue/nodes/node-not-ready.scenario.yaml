name: A node that is not ready is not used, whatever the tolerations
system: kueue
covers: [unusable-nodes, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2, ready: false}, r2/b: {}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack, tolerations: {operator: Exists}}
    expect: {train/node: {nodes: {b: 2}}}
