name: Replacing a failed node adds nothing to the usage of a LocalQueue
source: https://github.com/kubernetes-sigs/kueue/pull/13844
system: kueue
covers: [usage-order, job]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 24h}
  queues:
    main: {quota: {cpu: 5}, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: a1, pods: 2, required: rack, queue: alice}
  - addNode: {r1/c: {}, r1/d: {}, r1/e: {}, r1/f: {}}
  - removeNode: r1-h1
    expect: {a1: {evicted: false, notIn: {host: r1-h1}}}
  - submit: {job: b1, pods: 3, queue: bob}
  - submit: {job: b2, pods: 3, queue: bob}
  - submit: {job: a2, pods: 3, queue: alice}
  # alice has had 2 and bob 3. Charged twice, alice would have had 4.
  - finish: b1
    expect: {a2: admitted, b2: pending}
