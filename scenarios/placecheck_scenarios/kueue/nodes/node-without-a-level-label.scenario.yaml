name: A node that lacks the label of any level is not used
system: kueue
covers: [flavor-membership, job]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 1}, b1/r1/b: {labels: {block: null}}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {state: pending, because: room}}
