name: A job that asks for no topology is placed anyway if every flavor of its queue has one
system: kueue
covers: [implicit, gating, mpijob]
cluster:
  levels: {rack: 2, host: 2}
  node: {nvidia.com/gpu: 1}
steps:
  - submit: {mpijob: pi, workers: 4, resources: {nvidia.com/gpu: 1}}
    expect: {pi/worker: {spans: {host: 4}, ranks: ordered, bound: 4}}
