name: A cohort takes its subtree's quota and usage to a new parent, and a deleted one leaves its queues to themselves
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cohort.md
system: kueue
covers: [quota, retries, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  cohorts: {team: {parent: east}, crew: {parent: team, quota: {cpu: 2}}}
  queues:
    east: {cohort: east, quota: {cpu: 1}}
    west: {cohort: west, quota: {cpu: 2}}
    member: {cohort: crew, quota: {cpu: 3}}
    peer: {cohort: crew, quota: {cpu: 1}}
steps:
  - submit: {job: luggage, pods: 2, queue: member}
  - submit: {job: waiting, pods: 5, queue: west}
    expect: {waiting: {state: pending, because: quota}}
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: team}, spec: {parentName: west}}
    expect: {waiting: admitted}
  - submit: {job: gauge-1, pods: 20, minPods: 1, queue: east}
    expect: {gauge-1: {count: 1}}
  - submit: {job: gauge-2, pods: 20, minPods: 1, queue: west}
    expect: {gauge-2: {count: 1}}
  - remove: Cohort/crew
  - submit: {job: gauge-3, pods: 20, minPods: 1, queue: member}
    expect: {gauge-3: {count: 2}}
  - delete: waiting
  - submit: {job: gauge-4, pods: 20, minPods: 1, queue: west}
    expect: {gauge-4: {count: 1}}
