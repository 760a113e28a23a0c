name: Each pod set follows its own node selector
system: kueue
covers: [node-filters, several-pod-sets, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: gpu}}, r1/b: {labels: {pool: cpu}}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, nodeSelector: {pool: gpu}, launcher: {nodeSelector: {pool: cpu}}}
    expect: {pi/launcher: {nodes: {b: 1}}, pi/worker: {nodes: {a: 2}}}
