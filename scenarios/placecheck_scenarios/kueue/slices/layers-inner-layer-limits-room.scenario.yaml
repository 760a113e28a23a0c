name: A rack with room for a slice is passed over if its hosts cannot take the pairs
system: kueue
covers: [layers, mpijob]
cluster:
  levels: [rack, host]
  node: {nvidia.com/gpu: 1}
  nodes: {r1/a: {nvidia.com/gpu: 3}, r1/b: {}, r2/c: {nvidia.com/gpu: 3}, r2/d: {nvidia.com/gpu: 3}}
steps:
  - submit: {mpijob: pi, workers: 4, resources: {nvidia.com/gpu: 1}, required: rack, slices: {rack: 4, host: 2}}
    expect: {pi/worker: {nodes: {c: 2, d: 2}}}
