name: A queue preempts in order to borrow, until its share by weight would be the higher
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#fair-sharing
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any, weight: 2}
steps:
  - submit: {job: e1, pods: 2, queue: early}
  - submit: {job: e2, pods: 2, queue: early}
  - submit: {job: e3, pods: 2, queue: early}
  - submit: {job: l1, pods: 2, queue: late}
    expect: {l1: admitted, e3: {evicted: Preempted}, e2: {evicted: false}}
  - submit: {job: l2, pods: 2, queue: late}
    expect: {l2: admitted, e2: {evicted: Preempted}}
  - submit: {job: l3, pods: 2, queue: late, priority: 9}
    expect: {l3: {state: pending, because: quota}, e1: {evicted: false}}
