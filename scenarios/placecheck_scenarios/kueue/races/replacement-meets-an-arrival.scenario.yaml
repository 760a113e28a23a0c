name: A replacement and a new job that meet in one cycle do not take the same node
source: https://github.com/kubernetes-sigs/kueue/pull/14572
system: kueue
covers: [one-cycle, replacement]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
pods: false
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/c
  - together:
      - removeNode: a
      - submit: {job: other, required: host}
    expect:
      train, other: {exactly: {admitted: 1, pending: 1}}
