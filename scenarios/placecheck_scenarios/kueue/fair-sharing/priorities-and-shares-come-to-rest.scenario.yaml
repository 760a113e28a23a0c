name: Preemptions by share between two queues, and by priority within them, come to an end
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/fair_sharing.md#proof-that-two-workloads-wont-preempt-each-other
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 7}}}
  queues:
    light: {cohort: lab, quota: {cpu: 0}, preempt: LowerPriority, reclaim: Any}
    heavy: {cohort: lab, quota: {cpu: 0}, preempt: LowerPriority, reclaim: Any, weight: 2}
steps:
  - submit: {job: steady, pods: 2, queue: heavy, priority: 2}
  - submit: {job: one, queue: heavy, priority: 1}
  - submit: {job: four, pods: 4, queue: light, priority: 1}
  - submit: {job: two, pods: 2, queue: light}
  # three may take four by share, two may then take one, one may take three by priority, and four may take two.
  - submit: {job: three, pods: 3, queue: heavy}
    expect: {steady: {evicted: false}}
