name: Of two waiting jobs, that of the queue which borrows less by its weight is admitted
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/fair_sharing.md
system: kueue
covers: [fair-order, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6}}}
  queues:
    light: {cohort: lab, quota: {cpu: 0}}
    heavy: {cohort: lab, quota: {cpu: 0}, weight: 3}
steps:
  - submit: {job: light1, queue: light}
  - submit: {job: heavy1, pods: 3, queue: heavy}
  - submit: {job: heavy2, pods: 2, queue: heavy}
  - submit: {job: light2, pods: 2, queue: light, priority: 9}
  - submit: {job: heavy3, pods: 2, queue: heavy}
  # With its job, light would borrow 3 at a weight of 1, and heavy 5 at a weight of 3.
  - finish: heavy2
    expect: {heavy3: admitted, light2: {state: pending, because: quota}}
  - submit: {job: heavy4, pods: 2, queue: heavy, priority: 10}
  - editQueue: {heavy: {weight: 1}}
  - finish: heavy3
    expect: {light2: admitted, heavy4: pending}
