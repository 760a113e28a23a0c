name: A job that waits in one branch of a tree is tried again when a borrower in another gets a lower priority
description: No queue's status changes, which would have the whole tree tried again anyway.
system: kueue
covers: [retries, preemption, edited-job, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  cohorts: {company: {}, research: {parent: company}, product: {parent: company}}
  queues:
    vision: {cohort: research, quota: {cpu: 0}}
    serving: {cohort: product, quota: {cpu: 2}, reclaim: LowerPriority}
steps:
  - submit: {job: borrower, pods: 2, queue: vision, priority: 9}
  - submit: {job: owner, pods: 2, queue: serving, priority: 5}
    expect: {owner: {state: pending, because: quota}}
  # The status of the queues, and the retry that it brings, come first.
  - wait: 3
  - editJob: {job: borrower, priority: 1}
    expect: {owner: admitted, borrower: {evicted: Preempted}}
