name: A job that waits is admitted when a taint is lifted
system: kueue
covers: [node-filters, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {taints: maintenance}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: pending}
  - untaint: a
    expect: {train: {bound: 1}}
