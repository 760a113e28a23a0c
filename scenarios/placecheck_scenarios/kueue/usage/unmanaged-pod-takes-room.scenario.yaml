name: A pod that Kueue does not manage takes room from when it is bound
system: kueue
covers: [unmanaged-usage, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r2/b: {cpu: 8}}
steps:
  - startPod: {pod: daemon, node: a, resources: {cpu: 1}}
  - submit: {mpijob: pi, workers: 3, required: host, launcher: {resources: {memory: 1Gi}}}
    expect: {pi/worker: {nodes: {b: 3}}}
