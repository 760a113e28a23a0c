name: Behind a gate, a job that has preempted by its share goes before a waiting one whose share is now lower
source: https://github.com/kubernetes-sigs/kueue/issues/13662
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  gates: {PrioritizePreemptorWorkloads: true}
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 3}}}
  queues:
    early: {cohort: lab, quota: {cpu: 0}}
    late: {cohort: lab, quota: {cpu: 0}, reclaim: Any, weight: 2}
steps:
  - submit: {job: large, pods: 3, queue: early, priority: 1}
  - submit: {job: small, queue: early, priority: 2}
  # With large gone, small alone would have a lower share than whole. Two victims would stop in either order.
  - submit: {job: whole, pods: 3, queue: late}
    expect: {whole: admitted, small: pending}
