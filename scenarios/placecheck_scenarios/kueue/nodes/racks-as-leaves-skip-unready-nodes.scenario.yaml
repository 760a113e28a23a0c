name: A rack's room leaves out its nodes that are not ready
system: kueue
covers: [domain-leaves, unusable-nodes, job]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
  nodes: {r1-h1: {ready: false}}
kueue: {topology: [rack]}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {in: {rack: r2}}}
