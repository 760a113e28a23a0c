name: In a topology without hosts, pods are sent to racks and kube-scheduler picks the node
system: kueue
covers: [domain-leaves, gating, trainjob]
cluster:
  levels: {block: 1, rack: 2, host: 2}
  node: {cpu: 1}
kueue: {topology: [block, rack]}
steps:
  - submit: {trainjob: train, numNodes: 4, required: block}
    expect: {train/node: {shares: {rack: [2, 2]}, ranks: ordered, bound: 4}}
    heuristic: {train/node: {ranks: [b1-r1, b1-r1, b1-r2, b1-r2]}}
