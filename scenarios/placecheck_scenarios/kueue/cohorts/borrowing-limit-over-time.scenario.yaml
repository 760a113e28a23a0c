name: A borrowing limit counts what the queue uses already, and holds as it is raised, lowered and lifted
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#borrowinglimit
system: kueue
covers: [quota, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  queues:
    main: {cohort: lab, quota: {cpu: 3}, borrow: {cpu: 2}, lend: {cpu: 1}}
    lender: {cohort: lab, quota: {cpu: 8}}
steps:
  - submit: {job: first}
  - submit: {job: gauge-1, pods: 20, minPods: 1}
    expect: {gauge-1: {count: 4}}
  - editQueue: {main: {borrow: {cpu: 4}}}
  - submit: {job: gauge-2, pods: 20, minPods: 1}
    expect: {gauge-2: {count: 2}}
  - editQueue: {main: {borrow: {cpu: 0}}}
  - delete: gauge-1
  - submit: {job: waiting}
    expect: {waiting: {state: pending, because: quota}}
  - finish: first
    expect: {waiting: admitted}
  - editQueue: {main: {borrow: null}}
  - submit: {job: gauge-3, pods: 20, minPods: 1}
    expect: {gauge-3: {count: 8}}
  - submit: {job: owner, queue: lender}
    expect: {owner: {state: pending, because: quota}}
  - delete: gauge-2
    expect: {owner: admitted}
