name: A taint is a failure if only one of two pod sets on the node tolerates it
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#replace-node-on-node-taints
system: kueue
covers: [taint-failure, replacement, workload]
needs: [taint-replacement]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}}
steps:
  - submit: {workload: pair, required: rack, podSets: {x: {tolerations: busy}, y: {}}}
  - addNode: {r1/b: {cpu: 2}}
  - taint: {a: "busy:NoExecute"}
    expect: {pair/y: {nodes: {b: 1}, evicted: false}}
