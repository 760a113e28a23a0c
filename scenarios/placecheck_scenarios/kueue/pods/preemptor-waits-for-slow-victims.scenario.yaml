name: Victims keep their quota and their hosts until their last pod has stopped, and the preemptor waits
system: kueue
covers: [slow-eviction, preemption, job, podgroup]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 2, required: rack}
  - submit: {podgroup: group, required: rack}
  - lingerPods: low
  - lingerPods: group
  - submit: {job: high, pods: 3, required: rack, priority: 1}
    expect:
      high: pending
      low: {evicted: Preempted, unchanged: true, conditions: {QuotaReserved: true}}
      group: {evicted: Preempted, unchanged: true, conditions: {QuotaReserved: true}}
  - kill: low
    expect: {high: pending, low: pending, group: {conditions: {QuotaReserved: true}}}
  - kill: group
    expect: {high: {bound: 3}, group: pending}
