name: An elastic RayCluster that is preempted while it waits to grow is stopped
system: kueue
covers: [elastic, raycluster, preemption]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 8}
kueue:
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 3}, preempt: LowerPriority}}
steps:
  - submit: {raycluster: lab, elastic: true, workers: 2}
    expect: {lab: {bound: 3}}
  - resize: {job: lab, to: 4}
    expect: {lab/worker: {bound: 2, gated: 2}}
  - submit: {job: urgent, pods: 2, priority: 1}
    expect: {urgent: {bound: 2}, lab: {state: pending, evicted: Preempted}}
