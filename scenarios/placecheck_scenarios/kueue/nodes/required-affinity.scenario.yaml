name: Required node affinity limits the nodes
source: https://github.com/kubernetes-sigs/kueue/issues/7899
system: kueue
covers: [node-filters, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {labels: {model: t4}}, r1/b: {labels: {model: a100}}, r1/c: {labels: {model: h100}}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack, affinity: {model: [a100, h100]}}
    expect: {train/node: {nodes: {b: 1, c: 1}}}
