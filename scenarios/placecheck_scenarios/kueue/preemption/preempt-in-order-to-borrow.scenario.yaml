name: A queue can be allowed to preempt another borrower in order to borrow itself
system: kueue
covers: [preemption, quota, job]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  queues:
    urgent: {cohort: lab, quota: {cpu: 0}, reclaim: LowerPriority, spec: {preemption: {borrowWithinCohort: {policy: LowerPriority}}}}
    casual: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, quota: {cpu: 2}}
steps:
  - submit: {job: low, pods: 2, required: rack, queue: casual}
  - submit: {job: high, pods: 2, required: rack, priority: 1}
    expect: {low: {evicted: Preempted}, high: admitted}
