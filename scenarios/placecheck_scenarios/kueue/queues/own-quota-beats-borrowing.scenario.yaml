name: Freed room goes to a queue within its quota before one that must borrow, whatever the priority
system: kueue
covers: [order-across-queues, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 2}
kueue:
  queues: {rich: {cohort: lab, quota: {cpu: 8}}, poor: {cohort: lab, quota: {cpu: 1}}}
steps:
  - submit: {job: blocker, pods: 2, required: rack}
  - submit: {job: borrower, pods: 2, required: rack, queue: poor, priority: 9}
  - submit: {job: owner, pods: 2, required: rack}
  - finish: blocker
    expect: {owner: admitted, borrower: pending}
