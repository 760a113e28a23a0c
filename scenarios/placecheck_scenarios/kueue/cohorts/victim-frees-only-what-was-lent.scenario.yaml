name: A victim gives back to the cohort only what it took beyond its queue's own share, so none goes in vain
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#lendinglimit
system: kueue
covers: [quota, preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  queues:
    lender: {cohort: lab, quota: {cpu: 6}, lend: {cpu: 3}, preempt: LowerPriority}
    guest: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: borrower, pods: 3, queue: guest}
  - submit: {job: low, pods: 4}
  # Without `low` there would be the 3 that the lender keeps, and 1 in the cohort.
  - submit: {job: too-large, pods: 5, priority: 1}
    expect: {too-large: {state: pending, because: quota}, low: {state: admitted, evicted: false}}
  - submit: {job: just-right, pods: 4, priority: 1}
    expect: {just-right: admitted, low: {evicted: Preempted}, borrower: {evicted: false}}
