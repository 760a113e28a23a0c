name: Racks of one name in two blocks are two racks
system: kueue
covers: [topology-tree, required, job]
cluster:
  levels: [block, rack, host]
  node: {cpu: 1}
  nodes: {b1/r1/a: {}, b2/r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {state: pending, because: room}}
