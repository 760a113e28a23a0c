name: When room for two jobs comes free, two LocalQueues get one each
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_fair_sharing.md#entry-penalty
system: kueue
covers: [usage-order, job]
pods: false
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  queues:
    main: {byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: filler, pods: 4}
  - submit: {job: a1, pods: 2, required: rack, queue: alice}
  - submit: {job: a2, pods: 2, required: rack, queue: alice}
  - submit: {job: b1, pods: 2, required: rack, queue: bob}
  - finish: filler
    expect: {a1: {within: rack}, b1: {within: rack}, a2: {state: pending, because: room}}
