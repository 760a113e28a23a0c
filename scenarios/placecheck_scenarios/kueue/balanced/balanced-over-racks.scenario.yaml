name: Balanced placement spreads evenly over the racks of one block
system: kueue
covers: [balanced, mpijob]
cluster:
  levels: {block: 2, rack: 2, host: 1}
  node: {nvidia.com/gpu: 8}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {mpijob: pi, workers: 10, resources: {nvidia.com/gpu: 1}, preferred: rack}
    expect: {pi/worker: {within: block, shares: {rack: [5, 5]}}}
