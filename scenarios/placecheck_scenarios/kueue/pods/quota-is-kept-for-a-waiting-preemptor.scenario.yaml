name: Behind a gate, no other queue takes the quota that a preemptor counts on while its victim stops
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/13797
description: The preemptor has to borrow and the latecomer does not, so without the gate the latecomer goes first.
covers: [slow-eviction, order-across-queues, job]
cluster: {levels: {host: 1}}
kueue:
  gates: {PrioritizePreemptorWorkloads: true}
  queues:
    main:
      cohort: lab
      quota: {cpu: 2}
      preempt: LowerPriority
      reclaim: LowerPriority
      spec: {preemption: {borrowWithinCohort: {policy: LowerPriority}}}
    other: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: low, pods: 2}
  - lingerPods: low
  - submit: {job: high, pods: 3, priority: 1}
    expect: {high: pending, low: {evicted: Preempted}}
  - submit: {job: late, queue: other}
    expect: {late: pending}
  - kill: low
    expect: {high: admitted, late: pending}
