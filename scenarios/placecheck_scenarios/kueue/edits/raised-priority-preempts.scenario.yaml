name: A waiting job that is given a higher priority class preempts, and is preempted once it gets a lower one
system: kueue
covers: [edited-job, preemption, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue:
  queues: {main: {preempt: LowerPriority}}
steps:
  - submit: {job: first, required: host, priority: 5}
  - submit: {job: second, required: host, priority: 1}
    expect: {second: {state: pending, because: room}}
  - editJob: {job: second, priority: 9}
    expect:
      first: {state: pending, evicted: Preempted, conditions: {Evicted: Preempted, QuotaReserved: false}}
      second: {bound: 1, priority: 9}
  - editJob: {job: second, priority: 1}
    expect:
      first: {bound: 1, conditions: {Evicted: false, Admitted: true}}
      second: {state: pending, evicted: Preempted, priority: 1}
