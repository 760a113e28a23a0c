name: A job whose Workload changes while a replacement is failing is never admitted without a place
source: https://github.com/kubernetes-sigs/kueue/issues/15504
description: >-
  The edit asks for another try while the first is waiting for its cycle. The job may keep its quota and go on looking,
  or be placed afresh, so this expects nothing and leaves it to the rules.
system: kueue
covers: [one-cycle, replacement]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue:
  gates: {TASFailedNodeReplacementFailFast: false}
pods: false
steps:
  - submit: {job: train, pods: 2, required: rack}
  - together:
      - removeNode: r1-h1
      - wait: 3
      - editWorkload: {job: train, priority: 1}
