name: A job preempts one of lower priority to get its quota
system: kueue
covers: [preemption, mpijob]
cluster: {levels: {rack: 1, host: 2}}
kueue: {queues: {main: {quota: {cpu: 3}, preempt: LowerPriority}}}
steps:
  - submit: {mpijob: low, workers: 2, required: rack}
  - submit: {mpijob: high, workers: 2, required: rack, priority: 1}
    expect: {low: {state: pending, evicted: Preempted}, high: {bound: 3}}
  - finish: high
    expect: {low: {bound: 3}}
