name: Nothing is preempted for a job that an unmanaged pod keeps out anyway
system: kueue
covers: [preemption, unmanaged-usage, trainjob]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 3, used: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {trainjob: low, required: rack}
  - submit: {trainjob: high, numNodes: 3, required: rack, priority: 1}
    expect: {low: {evicted: false}, high: {state: pending, because: room}}
