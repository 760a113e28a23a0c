name: A job of the lowest priority is spared if its room is of no use
system: kueue
covers: [preemption, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r2/b: {cpu: 3}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: lowest, required: rack, priority: 1, nodeSelector: {host: a}}
  - submit: {job: low, pods: 2, required: rack, priority: 2}
  - submit: {mpijob: high, workers: 2, runLauncherAsWorker: true, required: rack, group: true, priority: 3}
    expect: {lowest: {evicted: false}, low: {evicted: Preempted}, high: {nodes: {b: 3}}}
