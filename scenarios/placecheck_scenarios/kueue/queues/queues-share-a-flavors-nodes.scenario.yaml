name: Queues that share a flavor share its nodes, without a cohort too
system: kueue
covers: [quota, placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 2}
kueue: {queues: {a: {}, b: {}}}
steps:
  - submit: {job: first, pods: 2, required: rack, queue: a}
  - submit: {job: second, required: rack, queue: b}
    expect: {second: {state: pending, because: room}}
