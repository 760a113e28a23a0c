name: A job within its own queue's quota is not preempted by another queue, even for room
system: kueue
covers: [preemption, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 2}
kueue:
  queues: {a: {cohort: lab, quota: {cpu: 2}, reclaim: Any}, b: {cohort: lab, quota: {cpu: 2}}}
steps:
  - submit: {job: settled, pods: 2, required: rack, queue: b}
  - submit: {job: late, pods: 2, required: rack, priority: 9}
    expect: {settled: {evicted: false}, late: {state: pending, because: room}}
