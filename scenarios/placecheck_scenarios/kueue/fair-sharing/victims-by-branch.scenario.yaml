name: Victims come from the cohort with the highest share, and within it from the queue with the highest
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#choosing-clusterqueues-to-preempt-from
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 9}}, east: {parent: lab}, west: {parent: lab}}
  queues:
    more: {cohort: east, quota: {cpu: 0}}
    less: {cohort: east, quota: {cpu: 0}}
    most: {cohort: west, quota: {cpu: 0}}
    new: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
steps:
  - submit: {job: three, pods: 3, queue: more}
  - submit: {job: two, pods: 2, queue: less}
  - submit: {job: four, pods: 4, queue: most}
  - submit: {job: one, queue: new}
    expect: {one: admitted, three: {evicted: Preempted}, two: {evicted: false}, four: {evicted: false}}
