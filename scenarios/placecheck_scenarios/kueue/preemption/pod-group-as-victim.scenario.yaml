name: The pods of a preempted group make way, and their replacements start in rank order once there is room
system: kueue
covers: [preemption, podgroup, rank-order]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {podgroup: low, pods: 3, required: rack}
    expect: {low: {bound: 3}}
  - submit: {job: high, pods: 2, required: rack, priority: 1}
    expect: {high: {bound: 2}, low: {state: pending, evicted: Preempted}}
  - delete: high
    expect: {low: {bound: 3, ranks: ordered}}
