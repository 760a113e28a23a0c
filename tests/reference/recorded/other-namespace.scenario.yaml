name: A pod of another namespace on a failed node does not count
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2}}}
steps:
  - submit: {job: train, required: rack}
  - submit: {job: n, required: rack, namespace: other}
  - addNode: {r1/b: {cpu: 2}}
  - failNode: a
  - kill: train/main/0
  - finish: n
