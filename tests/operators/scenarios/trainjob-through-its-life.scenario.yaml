name: A TrainJob loses a pod, is preempted, returns, and is deleted with its pods Terminating
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 2}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit:
      trainjob: train
      numNodes: 2
      required: rack
      resourcesPerNode: {cpu: 2}
      initializers: {dataset: {}}
      patches: {node: {nodeSelector: {rack: r1}}}
    expect: {train: {bound: 3}, train/node: {ranks: ordered}}
  - drain: r1-h2
    expect: {train: {bound: 3}, train/node: {ranks: ordered}}
  - submit: {job: urgent, pods: 3, resources: {cpu: 2}, priority: 10, required: rack}
    expect: {train: {state: pending, evicted: true}, urgent: {bound: 3}}
  - finish: urgent
    expect: {train: {bound: 3}}
  - delete: {job: train, linger: true}
