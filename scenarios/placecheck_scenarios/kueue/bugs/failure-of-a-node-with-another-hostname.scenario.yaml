name: A failed node is replaced although its name is not its hostname label
source: https://github.com/kubernetes-sigs/kueue/issues/14304
system: kueue
covers: [node-failure, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/node-a: {hostname: a}}
steps:
  - submit: {job: train, required: rack}
  - addNode: {r1/node-b: {hostname: b}}
  - removeNode: node-a
    expect: {train: {nodes: {b: 1}}}
