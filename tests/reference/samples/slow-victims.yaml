name: Victims of other kinds linger too, and nobody is blamed for waiting meanwhile
cluster:
  levels: {rack: 1, host: 5}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}, apart: {}}}
steps:
  - submit: {lws: serve, required: rack}
  - submit: {workload: bare, podSets: {main: {}}}
  - submit: {jobset: set, jobs: {main: {pods: 2}}, required: rack, unmade: [main/1]}
  - lingerPods: serve
  - lingerPods: bare
  - lingerPods: set
  - submit: {job: high, pods: 5, required: rack, priority: 1}
    expect:
      serve-0: {evicted: Preempted, conditions: {QuotaReserved: true}}
      bare: {evicted: Preempted, conditions: {QuotaReserved: true}}
      set: {evicted: Preempted, conditions: {QuotaReserved: true}}
  - submit: {job: behind}
    expect: {behind: pending}
  - submit: {job: beside, queue: apart}
    expect: {beside: pending}
  - makePods: set
  - kill: serve
    expect: {serve-0: pending, high: pending}
  - kill: bare
    expect: {bare: pending, high: pending}
  - kill: set
    expect: {high: {bound: 5}}
