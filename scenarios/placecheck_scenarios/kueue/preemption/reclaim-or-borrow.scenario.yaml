name: A queue below its quota preempts so as not to borrow, and one that has used it up takes only from itself
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues:
    owner: {cohort: lab, quota: {cpu: 4}, preempt: LowerPriority, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: medium, pods: 2, priority: 1}
  - submit: {job: small, priority: 1}
  - submit: {job: borrower, pods: 2, queue: guest}
  - submit: {job: large, pods: 3, priority: 3}
    expect: {large: admitted, borrower: {evicted: Preempted}, medium: {evicted: Preempted}, small: {evicted: false}}
  - delete: medium
  - delete: borrower
  - editQueue: {lender: {quota: {cpu: 2}}}
  - submit: {job: guest, queue: guest}
  - submit: {job: next, pods: 2, priority: 4}
    expect: {next: admitted, small: {evicted: Preempted}, large: {evicted: false}, guest: {evicted: false}}
  # More than the nominal quota is not worth a victim.
  - submit: {job: huge, pods: 5, priority: 9}
    expect: {huge: pending, large: {evicted: false}, next: {evicted: false}, guest: {evicted: false}}
