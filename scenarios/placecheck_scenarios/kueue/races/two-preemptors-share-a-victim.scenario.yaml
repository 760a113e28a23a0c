name: What one victim frees is counted once, although two preemptors choose it in one cycle
source: https://github.com/kubernetes-sigs/kueue/pull/14269
system: kueue
covers: [one-cycle, preemption]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
kueue:
  queues:
    red: {cohort: lab, quota: {cpu: 2}, reclaim: Any}
    blue: {cohort: lab, quota: {cpu: 2}, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
steps:
  - submit: {job: victim, pods: 3, required: rack, queue: guest}
  - together:
      - submit: {job: a, pods: 2, required: rack, queue: red}
      - submit: {job: b, pods: 2, required: rack, queue: blue}
    expect:
      victim: {state: pending, evicted: Preempted}
      a, b: {exactly: {admitted: 1, pending: 1}}
