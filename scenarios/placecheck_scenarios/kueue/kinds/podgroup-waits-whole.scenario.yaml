name: No pod of a group runs until all can
system: kueue
covers: [podgroup]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {podgroup: first, pods: 2, required: rack}
  - submit: {podgroup: second, pods: 2, required: rack}
    expect: {second: {state: pending, because: room}}
  - delete: first
    expect: {second: {bound: 2}}
