name: By the final share, no job is taken if that leaves its queue with less than the preemptor's
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#preemption-strategies
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare]}}
  cohorts: {lab: {quota: {cpu: 6}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: small, queue: early}
  - submit: {job: large, pods: 5, queue: early}
  - submit: {job: two, pods: 2, queue: late}
    expect: {two: pending, small: {evicted: false}, large: {evicted: false}}
