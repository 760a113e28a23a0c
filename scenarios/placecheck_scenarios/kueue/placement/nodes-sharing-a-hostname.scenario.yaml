name: Nodes that share a hostname label count as one host
system: kueue
covers: [topology-tree, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1, hostname: twin}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: host}
    heuristic: {train: {nodes: {twin: 2}}}
