name: A node whose name is also the value of its top level is used
system: kueue
covers: [topology-tree, job]
cluster:
  levels: [rack, host]
  nodes: {a/a: {}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {nodes: {a: 1}}}
