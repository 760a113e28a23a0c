name: A gang that must gather at a layer that does not exist is never bound
system: koordinator
covers: [must-gather]
cluster:
  levels: {rack: 1, host: 2}
steps:
  - submit: {job: a, pods: 2, required: example.com/row}
    expect: {a: {state: pending, bound: 0}}
  - submit: {job: b, pods: 2, preferred: example.com/row}
    expect: {b: admitted}
