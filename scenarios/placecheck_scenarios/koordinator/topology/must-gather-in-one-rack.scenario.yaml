name: A gang that must gather takes one rack, and waits although two racks together have room
system: koordinator
covers: [must-gather]
cluster:
  levels: {rack: 3, host: 2}
  node: {cpu: 2}
steps:
  - submit: {job: a, pods: 3, required: rack}
    expect: {a: {within: rack}}
  - submit: {job: b, pods: 5, required: rack}
    expect: {b: {state: pending, because: room, bound: 0}}
