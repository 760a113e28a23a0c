name: A job that has preempted by its share is admitted before its victims come back
source: https://github.com/kubernetes-sigs/kueue/issues/13662
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 3}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any, weight: 2}
steps:
  - submit: {job: small, queue: early}
  - submit: {job: large, pods: 2, queue: early}
  # With both gone, small alone would have a lower share than whole.
  - submit: {job: whole, pods: 3, queue: late}
    expect: {whole: admitted}
