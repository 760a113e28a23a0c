name: An MPIJob that waits starts in the block that another job leaves
system: [kueue, koordinator]
covers: [portable-waiting, mpijob]
cluster:
  levels: {block: 1, host: 4}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: first, numNodes: 2, resources: {nvidia.com/gpu: 8}, required: block}
  - submit: {mpijob: pi, workers: 4, resources: {nvidia.com/gpu: 8}, required: block}
    expect: {pi: {state: pending, because: room}}
  - finish: first
    expect: {pi/worker: {within: block, ranks: ordered}}
