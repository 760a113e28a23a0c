name: A strict head keeps borrowers out of the quota that it waits for, unless it could take that back
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
system: kueue
covers: [blocked-preemptor, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues:
    owner: {cohort: lab, quota: {cpu: 4}, strict: true}
    guest: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: running, pods: 2, priority: 9}
  - submit: {job: head, pods: 4, priority: 5}
    expect: {head: {state: pending, because: quota}}
  - submit: {job: borrower, queue: guest}
    heuristic: {borrower: pending}
  - submit: {job: own, queue: lender}
    expect: {own: admitted}
  - editQueue: {owner: {reclaim: Any}}
    expect: {borrower: admitted}
  - finish: running
    expect: {head: admitted, borrower: {evicted: Preempted}, own: {evicted: false}}
