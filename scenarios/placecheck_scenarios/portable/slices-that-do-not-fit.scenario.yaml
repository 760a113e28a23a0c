name: An MPIJob waits if its pairs do not fit, although its pods would
system: [kueue, koordinator]
covers: [portable-slices, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {nvidia.com/gpu: 3}
steps:
  - submit: {mpijob: pi, workers: 6, resources: {nvidia.com/gpu: 1}, required: rack, slices: {host: 2}}
    expect: {pi: {state: pending, because: room}}
