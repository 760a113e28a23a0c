name: A job whose rack has no spare node is evicted, and starts again in another rack
system: kueue
covers: [replacement, mpijob]
cluster:
  levels: [rack, host]
  node: {nvidia.com/gpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {mpijob: pi, workers: 2, resources: {nvidia.com/gpu: 1}, required: rack, launcher: {nodeSelector: {host: a}}}
  - addNode: [r2/c, r2/d, r2/e]
  - removeNode: b
    expect: {pi/worker: {evicted: NodeFailures, in: {rack: r2}, ranks: ordered}}
