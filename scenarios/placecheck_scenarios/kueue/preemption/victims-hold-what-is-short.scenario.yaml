name: Only a job that holds the resource that is short, in the flavor that is wanted, is a victim
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {a: {topology: false, nodes: {pool: a}}, b: {topology: false, nodes: {pool: b}}}
  queues:
    owner: {cohort: lab, quota: {cpu: 2, memory: 4Gi}, preempt: LowerPriority, reclaim: Any}
    guest: {cohort: lab, quota: {a: {cpu: 2, memory: 0}, b: {cpu: 0, memory: 0}}}
steps:
  # The guest borrows memory, and cpu in the other flavor, but no cpu in this one.
  - submit: {job: within, pods: 2, queue: guest, resources: {cpu: 1, memory: 1Gi}, nodeSelector: {pool: a}}
  - submit: {job: elsewhere, queue: guest, nodeSelector: {pool: b}}
  - submit: {job: own, pods: 1, priority: 1, nodeSelector: {pool: a}}
  - submit: {job: high, pods: 2, resources: {cpu: 1, memory: 1Gi}, priority: 5, nodeSelector: {pool: a}}
    expect: {high: admitted, own: {evicted: Preempted}, within: {evicted: false}, elsewhere: {evicted: false}}
