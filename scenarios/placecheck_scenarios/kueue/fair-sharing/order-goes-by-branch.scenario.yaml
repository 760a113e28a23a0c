name: Queues of different cohorts take their turns by the shares of those cohorts
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#design-details
system: kueue
covers: [fair-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6}}, east: {parent: lab}, west: {parent: lab}}
  queues:
    busy: {cohort: east, quota: {cpu: 0}}
    idle: {cohort: east, quota: {cpu: 0}}
    lone: {cohort: west, quota: {cpu: 0}}
steps:
  - submit: {job: busy1, pods: 3, queue: busy}
  - submit: {job: lone1, queue: lone}
  - submit: {job: lone2, pods: 2, queue: lone}
  - submit: {job: idle1, pods: 2, queue: idle}
  - submit: {job: lone3, pods: 2, queue: lone}
  # idle would borrow 2 and lone 3, but east would borrow 5 and west 3.
  - finish: lone2
    expect: {lone3: admitted, idle1: pending}
