name: An MPIJob is resized, loses pods, is preempted, returns and finishes
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, required: rack}
    expect: {pi: pending}
  - resize: {job: pi, to: 2}
    expect: {pi: {bound: 3}, pi/worker: {ranks: ordered}}
  - kill: pi/worker/2
    expect: {pi: {bound: 3}, pi/worker: {ranks: ordered}}
  - kill: pi/launcher
    expect: {pi: {bound: 3}}
  - submit: {job: urgent, pods: 3, priority: 10, required: rack}
    expect: {pi: {state: pending, evicted: true}, urgent: {bound: 3}}
  - delete: urgent
    expect: {pi: {bound: 3}}
  - finish: pi
    expect: {pi: finished}
