name: The pods of a preempted LeaderWorkerSet make way, and it starts again once there is room
system: kueue
covers: [preemption, lws]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {lws: low, size: 2, required: rack}
  - submit: {job: high, pods: 2, required: rack, priority: 1}
    expect: {high: {bound: 2}}
  - delete: high
    expect: {low-0: {bound: 2}}
