name: A replacement need not stay in a rack that was only preferred
system: kueue
covers: [replacement, preferred, mpijob]
pods: false
cluster:
  levels: [rack, host]
  node: {nvidia.com/gpu: 1}
  nodes: {r1/a: {}, r1/b: {}, r2/c: {}}
steps:
  - submit: {mpijob: pi, workers: 2, resources: {nvidia.com/gpu: 1}, preferred: rack, launcher: {nodeSelector: {host: a}}}
  - removeNode: b
    expect: {pi/worker: {evicted: false, nodes: {a: 1, c: 1}}}
