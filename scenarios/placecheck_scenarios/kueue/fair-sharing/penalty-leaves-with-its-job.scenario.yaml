name: A job that is deleted before its check has passed leaves no usage behind
source: https://github.com/kubernetes-sigs/kueue/pull/14153
system: kueue
covers: [usage-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h}
  checks: {approval: plain}
  queues:
    main: {quota: {cpu: 4}, checks: approval, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: withdrawn, pods: 4, queue: alice}
    expect: {withdrawn: reserved}
  - delete: withdrawn
  - submit: {job: b1, queue: bob}
  - answerCheck: b1
  - submit: {job: b2, pods: 4, queue: bob}
  - submit: {job: a1, pods: 4, queue: alice}
  - finish: b1
    expect: {a1: reserved, b2: pending}
