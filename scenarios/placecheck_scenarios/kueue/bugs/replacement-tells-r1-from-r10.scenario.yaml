name: Rack r10 is no part of rack r1 when a node is replaced
source: https://github.com/kubernetes-sigs/kueue/issues/14292
system: kueue
covers: [replacement, topology-tree, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}, r10/c: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - removeNode: b
    expect: {train: {state: pending, evicted: NodeFailures}}
