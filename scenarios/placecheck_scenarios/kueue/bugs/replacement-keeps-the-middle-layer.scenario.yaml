name: A replacement keeps every layer of slices, and not only the finest
system: kueue
covers: [replacement, layers, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 2}, b1/r2/b: {cpu: 2}}
kueue: {gates: {TASMultiLayerTopology: true}}
steps:
  - submit: {job: train, pods: 4, required: block, slices: {block: 4, rack: 2, host: 1}}
  - addNode: {b1/r3/c: {cpu: 1}, b1/r4/d: {cpu: 1}}
  # No other rack has room for the two pods of the lost slice.
  - removeNode: b
    expect: {train: pending}
