name: A gang whose size is no multiple of its podCountMultiple is never bound
system: koordinator
covers: [multiples]
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 2}
steps:
  - submit: {job: a, pods: 5, required: rack, slices: {host: 2}}
    expect: {a: {state: pending, bound: 0}}
