name: A queue that may preempt to borrow spares its own jobs if it can, and otherwise falls back on its nominal quota
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues:
    owner:
      cohort: lab
      quota: {cpu: 2}
      preempt: LowerPriority
      reclaim: Any
      spec: {preemption: {borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 2}}}
    guest: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: own}
  - submit: {job: p1, queue: guest, priority: 1}
  - submit: {job: p2, queue: guest, priority: 2}
  - submit: {job: first, pods: 2, priority: 5}
    expect: {first: admitted, own: {evicted: false}, p1: {evicted: Preempted}, p2: {evicted: Preempted}}
  - delete: p1
  - delete: p2
  - finish: first
  - submit: {job: p3, pods: 2, queue: guest, priority: 3}
  - submit: {job: second, pods: 2, priority: 5}
    expect: {second: admitted, own: {evicted: Preempted}, p3: {evicted: Preempted}}
