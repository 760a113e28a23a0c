name: A job with ample quota preempts to get a whole rack, and its victim moves
system: kueue
covers: [preemption, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {trainjob: low, required: rack}
  - addNode: r2/c
  - submit: {trainjob: high, numNodes: 2, required: rack, priority: 1}
    expect: {high: {in: {rack: r1}}, low: {evicted: Preempted, nodes: {c: 1}, bound: 1}}
