name: By the initial share, the latest job is taken although a smaller one would do
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#preemption-strategies
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: small, pods: 2, queue: early}
  - submit: {job: large, pods: 4, queue: early}
  - submit: {job: same, pods: 6, queue: late}
    expect: {same: pending, large: {evicted: false}}
  - submit: {job: two, pods: 2, queue: late}
    expect: {two: admitted, small: {evicted: false}, large: {evicted: Preempted}}
