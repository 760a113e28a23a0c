name: Pod sets of one job can get different flavors by their node selectors
system: kueue
covers: [flavor-choice, several-pod-sets, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: cpu}}, r1/b: {labels: {pool: gpu}}}
kueue:
  flavors: {cpu: {nodes: {pool: cpu}}, gpu: {nodes: {pool: gpu}}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, nodeSelector: {pool: gpu}, launcher: {nodeSelector: {}}}
    expect: {pi/launcher: {flavor: cpu}, pi/worker: {flavor: gpu, bound: 2}}
