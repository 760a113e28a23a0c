name: A job stays on a healthy node whose name is not its hostname label
source: https://github.com/kubernetes-sigs/kueue/issues/14304
description: The rule pods-match tells whether the assignment still names the node that the pod is on.
system: kueue
covers: [node-failure, job]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/node-a: {hostname: a}, r1/node-b: {hostname: b}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {evicted: false, bound: 1}}
