name: Cohorts of a tree lend and borrow within their own limits, and what one branch gives back reaches the other
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cohort.md
system: kueue
covers: [quota, retries, partial-admission, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the quota that was left.
pods: false
cluster: {levels: {host: 1}}
kueue:
  cohorts:
    company: {quota: {cpu: 2}}
    research: {parent: company, quota: {cpu: 1}, borrow: {cpu: 2}, lend: {cpu: 1}}
  queues:
    vision: {cohort: research, quota: {cpu: 2}}
    speech: {cohort: research, quota: {cpu: 1}}
    serving: {cohort: company, quota: {cpu: 4}}
steps:
  # Research has 4, of which it keeps 3. The company has 7 to give.
  - submit: {job: gauge-1, pods: 20, minPods: 1, queue: vision}
    expect: {gauge-1: {count: 6}}
  - submit: {job: gauge-2, pods: 20, minPods: 1, queue: serving}
    expect: {gauge-2: {count: 4}}
  - delete: gauge-1
  - submit: {job: gauge-3, pods: 20, minPods: 1, queue: serving}
    expect: {gauge-3: {count: 3}}
  - submit: {job: gauge-4, pods: 20, minPods: 1, queue: speech}
    expect: {gauge-4: {count: 3}}
  - submit: {job: below, pods: 3, queue: vision}
    expect: {below: {state: pending, because: quota}}
  - finish: gauge-3
    expect: {below: admitted}
  - submit: {job: above, pods: 3, queue: serving}
    expect: {above: {state: pending, because: quota}}
  - finish: gauge-4
    expect: {above: admitted}
