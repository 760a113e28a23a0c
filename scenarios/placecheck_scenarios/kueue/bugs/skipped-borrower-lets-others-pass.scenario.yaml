name: A borrower that another queue's strict head keeps out does not hold up the job behind it
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
system: kueue
covers: [blocked-preemptor, queue-order, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues:
    owner: {cohort: lab, quota: {cpu: 4}, strict: true}
    guest: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: running, pods: 2, priority: 9}
  - submit: {job: head, pods: 4, priority: 5}
    expect: {head: {state: pending, because: quota}}
  - submit: {job: borrower, pods: 2, queue: guest, priority: 1}
    heuristic: {borrower: pending}
  # It needs only the quota of its own queue.
  - submit: {job: small, queue: guest}
    expect: {small: admitted}
