name: Room that makes no whole multiple does not count
system: koordinator
covers: [multiples]
cluster:
  levels: {block: 1, rack: 3, host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 8, required: block, slices: {rack: 2}}
    expect: {a: {state: pending, because: room}}
  - addNode: b1/b1-r3/extra
    expect: {a: {shares: {rack: [4, 2, 2]}}}
