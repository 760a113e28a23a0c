name: A preemption whose eviction cannot be written is made again
system: kueue
covers: [failed-write, preemption, job]
pods: false
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 2, required: rack, priority: 1}
  - failWrites: {kind: Workload, job: low, makes: {status: {conditions: [{type: Evicted, status: "True"}]}}, times: 2}
  - submit: {job: high, pods: 2, required: rack, priority: 9}
    expect: {high: {within: rack}, low: {state: pending, evicted: Preempted}}
