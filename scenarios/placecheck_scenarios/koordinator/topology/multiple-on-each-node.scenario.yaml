name: With a podCountMultiple for nodes, each node takes a multiple of it
system: koordinator
covers: [multiples]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 3}
steps:
  - submit: {job: a, pods: 6, required: rack, slices: {host: 2}}
    expect: {a: {shares: {host: [2, 2, 2]}, ranks: ordered}}
