name: A queue takes its quota and its usage along when it joins a cohort, leaves one or is deleted
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#cohort
system: kueue
covers: [quota, retries, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  queues:
    east: {cohort: east, quota: {cpu: 1}}
    west: {cohort: west, quota: {cpu: 2}}
    mover: {cohort: east, quota: {cpu: 5}}
    idle: {cohort: east, quota: {cpu: 3}}
steps:
  - submit: {job: luggage, pods: 2, queue: mover}
  - editQueue: {mover: {cohort: west}}
    expect: {luggage: {evicted: false}}
  - submit: {job: gauge-1, pods: 20, minPods: 1, queue: east}
    expect: {gauge-1: {count: 4}}
  - submit: {job: gauge-2, pods: 20, minPods: 1, queue: west}
    expect: {gauge-2: {count: 5}}
  - submit: {job: waiting, pods: 2, queue: west}
    expect: {waiting: {state: pending, because: quota}}
  - finish: luggage
    expect: {waiting: admitted}
  - editQueue: {mover: {cohort: null}}
  - submit: {job: gauge-3, pods: 20, minPods: 1, queue: mover}
    expect: {gauge-3: {count: 5}}
  - delete: gauge-1
  - remove: ClusterQueue/idle
  - submit: {job: gauge-4, pods: 20, minPods: 1, queue: east}
    expect: {gauge-4: {count: 1}}
