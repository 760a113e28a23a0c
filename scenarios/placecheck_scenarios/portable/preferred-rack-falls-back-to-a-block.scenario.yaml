name: An MPIJob that prefers a rack and fits in none stays within one block
system: [kueue, koordinator]
covers: [portable-preferred, mpijob]
cluster:
  levels: {block: 2, rack: 2, host: 3}
  node: {nvidia.com/gpu: 8}
  nodes: {"b1-r?-h1": {used: {nvidia.com/gpu: 8}}}
steps:
  - submit: {mpijob: pi, workers: 5, resources: {nvidia.com/gpu: 8}, preferred: rack}
    expect: {pi/worker: {in: {block: b2}, ranks: ordered}}
