name: A job that gives up its quota and gets it again before its check has passed is charged one penalty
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
    main: {quota: {cpu: 5}, checks: approval, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: a1, pods: 2, queue: alice}
  - editQueue: {main: {stop: HoldAndDrain}}
    expect: {a1: pending}
  - editQueue: {main: {stop: null}}
    expect: {a1: reserved}
  - answerCheck: a1
  - submit: {job: b1, pods: 3, queue: bob}
  - answerCheck: b1
  - submit: {job: b2, pods: 3, queue: bob}
  - submit: {job: a2, pods: 3, queue: alice}
  # alice has had 2 and bob 3. Charged twice, alice would have had 4.
  - finish: b1
    expect: {a2: reserved, b2: pending}
