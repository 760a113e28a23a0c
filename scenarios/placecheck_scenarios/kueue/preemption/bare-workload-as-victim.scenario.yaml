name: A bare Workload can be preempted
system: kueue
covers: [preemption, workload]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {workload: low, podSets: {main: {pods: 2}}, required: rack}
  - submit: {workload: high, podSets: {main: {pods: 2}}, required: rack, priority: 1}
    expect: {low: {state: pending, evicted: Preempted}, high: {bound: 2}}
