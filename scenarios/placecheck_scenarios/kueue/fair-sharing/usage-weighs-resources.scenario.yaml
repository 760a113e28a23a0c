name: Usage counts each resource by its weight in the configuration
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_fair_sharing.md#kueue-configuration
system: kueue
covers: [usage-order, job]
pods: false
cluster: {levels: {host: 1}, node: {nvidia.com/gpu: 1}}
kueue:
  config:
    admissionFairSharing: {usageHalfLifeTime: 168h, usageSamplingInterval: 1h, resourceWeights: {nvidia.com/gpu: 10}}
  queues:
    main: {quota: {cpu: 4, nvidia.com/gpu: 1}, byUsage: true, localQueues: {alice: {}, bob: {}}}
steps:
  - submit: {job: a1, queue: alice, resources: {nvidia.com/gpu: 1}}
  - submit: {job: b1, pods: 4, queue: bob}
  - submit: {job: a2, pods: 4, queue: alice}
  - submit: {job: b2, pods: 4, queue: bob}
  - finish: b1
    expect: {b2: admitted, a2: pending}
