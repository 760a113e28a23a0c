name: Behind a gate, a preemptor whose victim is spoken for looks for another only in the flavor that it had chosen
source: https://github.com/kubernetes-sigs/kueue/pull/14228
description: The other gate that keeps a job to its flavors within a cycle is off.
system: kueue
covers: [one-cycle, preemption]
cluster:
  levels: {rack: 2, host: 1}
  nodes: {r1-*: {labels: {pool: owned}}, r2-*: {labels: {pool: spot}}}
kueue:
  gates: {RecomputeAssignmentUponPreemptionTargetsOverlap: true, TASRecomputeAssignmentWithinSchedulingCycle: false}
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
  queues:
    red: {cohort: lab, quota: {cpu: 1}, reclaim: Any}
    blue: {cohort: lab, quota: {cpu: 1}, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
steps:
  - submit: {job: slow, queue: guest}
  - submit: {job: next, queue: guest, priority: 1}
  - submit: {job: bystander, pods: 2, queue: guest}
    expect: {slow: {flavor: owned}, next: {flavor: owned}, bystander: {flavor: spot}}
  - lingerPods: slow
  - lingerPods: next
  - together:
      - submit: {job: a, queue: red}
      - submit: {job: b, queue: blue}
    expect:
      next: {evicted: Preempted}
      bystander: {evicted: false}
