name: NoSchedule and NoExecute keep pods off a node, and PreferNoSchedule does not
system: kueue
covers: [node-filters, job]
cluster:
  levels: [rack, host]
  nodes:
    r1/a: {cpu: 2, taints: "busy:NoSchedule"}
    r1/b: {cpu: 2, taints: "busy:NoExecute"}
    r1/c: {taints: "busy:PreferNoSchedule"}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {nodes: {c: 2}}}
