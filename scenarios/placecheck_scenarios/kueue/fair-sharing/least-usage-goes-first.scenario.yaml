name: The LocalQueue that has used least by its weight goes first, whatever the priorities are
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_fair_sharing.md#how-it-works
system: kueue
covers: [usage-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  queues:
    main: {quota: {cpu: 4}, byUsage: true, localQueues: {alice: {weight: 4}, bob: {}, idle: {weight: 0}}}
steps:
  - submit: {job: b1, queue: bob}
  - submit: {job: a1, pods: 3, queue: alice}
  - submit: {job: i1, pods: 3, queue: idle, priority: 9}
  - submit: {job: b2, pods: 3, queue: bob, priority: 5}
  - submit: {job: a2, pods: 3, queue: alice}
  # alice has had 3 at a weight of 4, and bob 1.
  - finish: a1
    expect: {a2: admitted, b2: pending, i1: pending}
  - finish: a2
    expect: {b2: admitted, i1: pending}
