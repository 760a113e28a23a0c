name: The victim is the job of lowest priority
system: kueue
covers: [preemption, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, required: host, priority: 1}
  - submit: {job: middle, required: host, priority: 2}
  - submit: {job: high, required: host, priority: 3}
    expect: {low: {evicted: Preempted}, middle: {evicted: false}, high: admitted}
