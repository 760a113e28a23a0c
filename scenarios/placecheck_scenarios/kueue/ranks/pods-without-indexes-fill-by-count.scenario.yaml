name: Pods without an index fill the slots by count
system: kueue
covers: [greedy-ungating, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 2}}
steps:
  - submit: {job: train, pods: 5, indexed: false, required: rack}
    expect: {train: {nodes: {a: 3, b: 2}, bound: 5}}
