name: A replacement preempts nobody; the job is evicted and queues again
system: kueue
covers: [replacement, preemption, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: high, pods: 2, required: rack, priority: 1}
  - addNode: r1/r1-h3
  - submit: {job: low, required: rack}
  - removeNode: r1-h2
    expect: {high: {evicted: NodeFailures}}
