name: A job that has preempted is admitted before its victim comes back, although its LocalQueue is the last by usage
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#reasons-for-preemption
system: kueue
covers: [usage-order, preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  queues:
    main: {quota: {cpu: 1}, preempt: LowerPriority, byUsage: true, localQueues: {last: {weight: 0}}}
steps:
  - submit: {job: low}
  - submit: {job: high, queue: last, priority: 1}
    expect: {high: admitted}
