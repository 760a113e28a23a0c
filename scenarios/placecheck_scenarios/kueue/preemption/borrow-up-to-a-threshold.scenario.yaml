name: A job that borrows evicts only lower priorities, up to the threshold and while its policy says so
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#preemption
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  queues:
    urgent:
      cohort: lab
      quota: {cpu: 0}
      reclaim: Any
      spec: {preemption: {borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 2}}}
    casual: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, quota: {cpu: 3}}
steps:
  - submit: {job: p2, queue: casual, priority: 2}
  - submit: {job: p3, queue: casual, priority: 3}
  - submit: {job: p4, queue: casual, priority: 4}
  - submit: {job: first, priority: 9}
    expect: {first: admitted, p2: {evicted: Preempted}}
  - submit: {job: second, priority: 8}
    expect: {second: pending, p3: {evicted: false}}
  - editQueue: {urgent: {spec: {preemption: {borrowWithinCohort: {maxPriorityThreshold: null}}}}}
    expect: {second: admitted, p3: {evicted: Preempted}}
  - submit: {job: equal, priority: 4}
    expect: {equal: pending, p4: {evicted: false}}
  - editQueue: {urgent: {spec: {preemption: {borrowWithinCohort: {policy: Never}}}}}
  - submit: {job: third, priority: 7}
    expect: {third: pending, p4: {evicted: false}}
