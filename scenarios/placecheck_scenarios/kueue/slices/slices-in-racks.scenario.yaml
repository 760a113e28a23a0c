name: Slices at the rack level spread over the hosts of each rack
system: kueue
covers: [slices, descent, mpijob]
cluster:
  levels: {block: 1, rack: 3, host: 3}
  node: {nvidia.com/gpu: 1}
steps:
  - submit: {mpijob: pi, workers: 4, resources: {nvidia.com/gpu: 1}, required: block, slices: {rack: 2}}
    expect: {pi/worker: {shares: {rack: [2, 2]}, ranks: ordered}}
