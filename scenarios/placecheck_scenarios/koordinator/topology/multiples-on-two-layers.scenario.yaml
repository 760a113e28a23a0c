name: Multiples hold on several layers at once
system: koordinator
covers: [multiples]
cluster:
  levels: {block: 1, rack: 2, host: 3}
  node: {cpu: 3}
steps:
  - submit: {job: a, pods: 8, required: block, slices: {rack: 4, host: 2}}
    expect: {a: {shares: {rack: [4, 4], host: [2, 2, 2, 2]}, ranks: ordered}}
