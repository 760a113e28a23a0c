name: A later head does not get the free room that a preemptor needs besides its victim's
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, order-across-queues, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 3}}
kueue:
  cohorts: {lab: {quota: {cpu: 9}}}
  queues: {owner: {cohort: lab, quota: {cpu: 4}, reclaim: Any}, guest: {cohort: lab, quota: {cpu: 0}}}
steps:
  - submit: {job: blocker, required: host}
  - submit: {job: victim, pods: 2, required: host, queue: guest}
  - submit: {job: large, pods: 3, required: host}
  - submit: {job: small, required: host, queue: guest, priority: 1}
  - finish: blocker
    expect: {large: admitted, victim: {evicted: Preempted}, small: {state: pending, evicted: false}}
