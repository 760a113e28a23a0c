name: A queue keeps what it does not lend, as its jobs come and go and its limit changes
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#lendinglimit
system: kueue
covers: [quota, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  queues: {guest: {cohort: lab, quota: {cpu: 1}}, lender: {cohort: lab, quota: {cpu: 6}, lend: {cpu: 3}}}
steps:
  - submit: {job: own, pods: 2, queue: lender}
  - submit: {job: gauge-1, pods: 20, minPods: 1}
    expect: {gauge-1: {count: 4}}
  - submit: {job: kept, pods: 20, minPods: 1, queue: lender}
    expect: {kept: {count: 1}}
  - delete: gauge-1
  - submit: {job: beyond, queue: lender}
    expect: {beyond: admitted}
  # Of the 2 that come back, only 1 was charged to the cohort.
  - finish: own
  - submit: {job: gauge-2, pods: 20, minPods: 1}
    expect: {gauge-2: {count: 4}}
  # The lender now keeps 1 and uses 2.
  - editQueue: {lender: {lend: {cpu: 5}}}
  - submit: {job: gauge-3, pods: 20, minPods: 1}
    expect: {gauge-3: {count: 1}}
  - editQueue: {lender: {lend: {cpu: 0}}}
    expect: {gauge-2: {evicted: false}, gauge-3: {evicted: false}}
  - delete: gauge-2
  - submit: {job: gauge-4, pods: 20, minPods: 1, queue: lender}
    expect: {gauge-4: {count: 4}}
