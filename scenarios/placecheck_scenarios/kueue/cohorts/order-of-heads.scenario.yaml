name: Of heads that want the same quota, the nearest borrower goes first, then the higher priority, then the older
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavors-and-borrowing-semantics
system: kueue
covers: [order-across-queues, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  cohorts: {team: {parent: company}}
  queues:
    owner: {cohort: team, quota: {cpu: 2}}
    near: {cohort: team, quota: {cpu: 0}}
    far-1: {cohort: company, quota: {cpu: 0}}
    far-2: {cohort: company, quota: {cpu: 0}}
    far-3: {cohort: company, quota: {cpu: 0}}
steps:
  - submit: {job: blocker, pods: 2, queue: far-1}
  - submit: {job: older, pods: 2, queue: far-2, priority: 5}
  - submit: {job: newer, pods: 2, queue: far-1, priority: 5}
  - submit: {job: urgent, pods: 2, queue: far-3, priority: 9, resources: {cpu: 1, memory: 1Gi}}
  - submit: {job: sibling, pods: 2, queue: near, priority: 1}
  - submit: {job: own, pods: 2, queue: owner}
  - finish: blocker
    expect: {own: admitted, sibling: pending, urgent: pending, older: pending, newer: pending}
  - finish: own
    expect: {urgent: pending}
    heuristic: {sibling: admitted}
  - delete: sibling
    expect: {urgent: admitted, older: pending, newer: pending}
  - finish: urgent
    expect: {older: admitted, newer: pending}
