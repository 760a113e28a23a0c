name: What an edit leaves out of a cohort is gone, be it a limit or all its quota
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cohort.md
system: kueue
covers: [quota, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  cohorts:
    lab: {quota: {cpu: 4}}
    team: {parent: lab, quota: {cpu: 1}, borrow: {cpu: 1}}
  queues:
    main: {cohort: team, quota: {cpu: 1}}
steps:
  - submit: {job: gauge-1, pods: 20, minPods: 1}
    expect: {gauge-1: {count: 3}}
  - delete: gauge-1
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: team}, spec: {parentName: lab}}
  - submit: {job: gauge-2, pods: 20, minPods: 1}
    expect: {gauge-2: {count: 5}}
  - delete: gauge-2
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: lab}, spec: {}}
  - submit: {job: gauge-3, pods: 20, minPods: 1}
    expect: {gauge-3: {count: 1}}
