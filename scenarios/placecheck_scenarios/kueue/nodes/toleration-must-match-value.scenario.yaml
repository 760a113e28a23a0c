name: A toleration opens only the nodes whose taint it matches
system: kueue
covers: [node-filters, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3, taints: team=red}, r1/b: {taints: team=blue}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, tolerations: team=blue}
    expect: {pi: {nodes: {b: 3}, bound: 3}}
