name: Two racks of one name in different blocks do not count as one rack
system: koordinator
covers: [tree]
cluster:
  levels: [block, rack, host]
  node: {cpu: 1}
  nodes: {b1/r1/a: {}, b2/r1/b: {}}
steps:
  - submit: {job: g, pods: 2, required: rack}
    expect: {g: pending}
