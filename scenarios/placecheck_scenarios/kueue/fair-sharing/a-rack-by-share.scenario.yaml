name: A job that has quota and needs a rack takes only those victims of a richer queue that free one
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#fair-sharing
system: kueue
covers: [fair-preemption, job]
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 20}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: old, pods: 3, required: rack, queue: early}
  - submit: {job: mid, pods: 2, required: rack, queue: early}
  - submit: {job: new, queue: early, required: host, nodeSelector: {rack: r2}}
  - submit: {job: train, pods: 2, required: rack, queue: late}
    expect:
      train: {within: rack, ranks: ordered, bound: 2}
      mid: {evicted: Preempted}
      new: {evicted: false}
      old: {evicted: false}
  - submit: {job: more, pods: 3, required: rack, queue: late}
    expect: {more: {state: pending, because: room}, old: {evicted: false}}
