name: A flavor with quota but no room does not hide one in which the job could preempt
source: https://github.com/kubernetes-sigs/kueue/issues/10824
system: kueue
covers: [flavor-choice, preemption, job]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}, cordoned: true}}
kueue:
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}}
  queues: {main: {quota: {cpu: 1}, preempt: LowerPriority}}
steps:
  - submit: {job: low, required: rack}
  - submit: {job: high, required: rack, priority: 1}
    expect: {high: {flavor: a}}
