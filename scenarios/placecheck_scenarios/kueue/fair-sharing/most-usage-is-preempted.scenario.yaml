name: Within a queue, the victim is of the LocalQueue that has used most, although another came later
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/common/ordering.go#L42
system: kueue
covers: [usage-order, preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  queues:
    main: {quota: {cpu: 4}, preempt: LowerPriority, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: much, pods: 3, queue: alice}
  - submit: {job: little, queue: bob}
  - submit: {job: urgent, priority: 1}
    expect: {urgent: admitted, much: {evicted: Preempted}, little: {evicted: false}}
