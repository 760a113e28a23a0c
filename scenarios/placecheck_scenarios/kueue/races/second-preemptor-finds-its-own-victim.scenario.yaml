name: Behind a gate, a preemptor whose victim is spoken for takes another, and does not wait for the first to stop
source: https://github.com/kubernetes-sigs/kueue/pull/13863
system: kueue
covers: [one-cycle, preemption]
cluster: {levels: {host: 1}}
kueue:
  gates: {RecomputeAssignmentUponPreemptionTargetsOverlap: true}
  queues:
    red: {cohort: lab, quota: {cpu: 1}, reclaim: Any}
    blue: {cohort: lab, quota: {cpu: 1}, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
steps:
  - submit: {job: slow, queue: guest}
  - submit: {job: next, queue: guest, priority: 1}
  - lingerPods: slow
  - lingerPods: next
  - together:
      - submit: {job: a, queue: red}
      - submit: {job: b, queue: blue}
    expect:
      slow: {evicted: Preempted}
      next: {evicted: Preempted}
