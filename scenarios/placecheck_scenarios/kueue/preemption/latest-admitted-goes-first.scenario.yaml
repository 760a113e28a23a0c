name: Among equal priorities the victim is the job that was admitted last
system: kueue
covers: [preemption, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: early, required: host}
  - submit: {job: late, required: host}
  - submit: {job: high, required: host, priority: 1}
    expect: {late: {evicted: Preempted}, early: {evicted: false}}
