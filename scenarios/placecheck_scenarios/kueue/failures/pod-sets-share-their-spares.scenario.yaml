name: Two pod sets that lose one node are not both sent to a spare that holds only one
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#hot-swap-support
system: kueue
covers: [replacement, several-pod-sets, workload]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4}}
steps:
  - submit: {workload: pair, required: rack, resources: {cpu: 2}, podSets: {x: {}, y: {}}}
  - addNode: {r1/b: {cpu: 3}, r1/c: {cpu: 3}}
  - removeNode: a
    expect: {pair: {shares: {host: [1, 1]}, evicted: false}}
