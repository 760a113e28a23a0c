name: With the caches and the priority of heads switched off, jobs still get the flavor, room and turn that they should
description: Older releases have no `quotaCheckStrategy` (https://github.com/kubernetes-sigs/kueue/pull/9808).
system: kueue
needs: [{since: v0.18.0}]
covers: [flavor-choice, order-across-queues, placed-usage, preemption, quota, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 2, example.com/nic: 2}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}}, r2/c: {labels: {pool: b}, taints: broken}}
kueue:
  gates:
    PrioritySortingWithinCohort: false
    QuotaCheckStrategy: true
    TASCacheNodeMatchResults: false
    TASCachingRemainingResources: false
    VectorizedResourceRequests: false
  config: {resources: {quotaCheckStrategy: IgnoreUndeclared}}
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}}
  queues:
    main: {cohort: lab, resources: [cpu], quota: {cpu: 2}, preempt: LowerPriority}
    east: {cohort: lab, resources: [cpu], quota: {cpu: 0}}
    west: {cohort: lab, resources: [cpu], quota: {cpu: 0}}
steps:
  - submit: {job: low, pods: 2, required: rack, resources: {cpu: 1, example.com/nic: 1}}
    expect: {low: {nodes: {a: 2}}}
  - submit: {job: middle, pods: 2, required: rack, priority: 1}
    expect: {middle: {nodes: {b: 2}}, low: {evicted: false}}
  - submit: {job: high, pods: 2, required: rack, resources: {cpu: 1, example.com/nic: 1}, priority: 2}
    expect: {high: {nodes: {a: 2}}, low: {evicted: Preempted}}
  - delete: low
  - submit: {job: older, pods: 2, required: rack, queue: east}
  - submit: {job: urgent, pods: 2, required: rack, queue: west, priority: 9}
  - finish: middle
    expect: {older: {nodes: {b: 2}}, urgent: pending}
