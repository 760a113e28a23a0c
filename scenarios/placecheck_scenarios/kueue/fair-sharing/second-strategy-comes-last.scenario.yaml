name: The second strategy is used only if the first frees too little
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#preemption-strategies
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 8}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: small, pods: 2, queue: early}
  - submit: {job: large, pods: 6, queue: early}
  - submit: {job: three, pods: 3, queue: late}
    expect: {three: admitted, large: {evicted: Preempted}, small: {evicted: false}}
  - finish: three
    expect: {large: admitted}
  - editQueue: {late: {weight: 500m}}
  # The latest job would leave its queue with 2, which is less than 2 at half the weight.
  - submit: {job: two, pods: 2, queue: late}
    expect: {two: admitted, small: {evicted: Preempted}, large: {evicted: false}}
