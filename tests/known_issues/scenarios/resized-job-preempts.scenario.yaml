name: A running job that is resized gets a new Workload, which may preempt
system: kueue
pods: false
cluster:
  levels: [host]
  nodes: {a: {cpu: 3}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 2}
  - submit: {job: high, priority: 1}
  - resize: {job: high, to: 3}
    expect: {high: {count: 3}, low: {evicted: Preempted}}
