name: A queue of weight 0 that borrows is preempted first, however little it has
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#share-value-function-and-weights
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6}}}
  queues:
    spare: {cohort: lab, quota: {cpu: 0}, weight: 0, reclaim: Any}
    big: {cohort: lab, quota: {cpu: 0}}
    new: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: crumb, queue: spare}
  - submit: {job: bulk, pods: 5, queue: big}
  - submit: {job: one, queue: new}
    expect: {one: admitted, crumb: {evicted: Preempted, state: pending}, bulk: {evicted: false}}
