name: When a LocalQueue gets a higher weight, its job comes to the head of a long line
source: https://github.com/kubernetes-sigs/kueue/pull/13570
system: kueue
covers: [usage-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  queues:
    main: {quota: {cpu: 4}, strict: true, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: a0, queue: alice}
  - submit: {job: b0, pods: 2, queue: bob}
  - submit: {job: a1, pods: 2, queue: alice}
  - submit: {job: a2, pods: 2, queue: alice}
  - submit: {job: a3, pods: 2, queue: alice}
  - submit: {job: a4, pods: 2, queue: alice}
  - submit: {job: a5, pods: 2, queue: alice}
  - submit: {job: b1, queue: bob}
    expect: {b1: pending}
  - editQueue: {main: {localQueues: {bob: {weight: 8}}}}
    expect: {b1: admitted}
