name: A job does not preempt one of its own priority
system: kueue
covers: [preemption, trainjob]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {trainjob: first, required: rack, priority: 5}
  - submit: {trainjob: second, required: rack, priority: 5}
    expect: {first: {evicted: false}, second: pending}
