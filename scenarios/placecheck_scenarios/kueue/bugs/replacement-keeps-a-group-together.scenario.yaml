name: Replacing a node keeps a group in its required rack
source: https://github.com/kubernetes-sigs/kueue/issues/6957
system: kueue
covers: [replacement, groups, workload]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {workload: pair, required: rack, group: true, podSets: {leader: {}, worker: {}}}
  - addNode: {r1/c: {cpu: 4}, r2/d: {}}
  - removeNode: a
    expect: {pair: {nodes: {b: 1, c: 1}}}
