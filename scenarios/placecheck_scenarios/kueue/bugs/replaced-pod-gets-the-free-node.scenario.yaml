name: After a replacement the new pod goes to the new node, not to the occupied slot of its rank
source: https://github.com/kubernetes-sigs/kueue/issues/9210
system: kueue
covers: [greedy-ungating, replacement, job]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/n2: {}, r1/n3: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/n1
  - removeNode: n3
    expect: {train: {nodes: {n1: 1, n2: 1}}}
    heuristic: {train: {ranks: [n2, n1]}}
