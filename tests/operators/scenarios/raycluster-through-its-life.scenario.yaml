name: A RayCluster remakes what it loses, gives way, and is resized
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 8}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit:
      raycluster: lab
      required: rack
      workerGroups: {pairs: {workers: 2, numOfHosts: 2}, single: {workers: 2, resources: {cpu: 100m}}, idle: {workers: 0}}
    expect: {lab: {bound: 7}}
  - kill: lab/pairs/3
  - failPods: lab/single/0
  - kill: lab/head
    expect: {lab: {bound: 7}}
  - submit: {raycluster: urgent, workers: 6, priority: 1}
    expect: {urgent: {bound: 7}, lab: pending}
  - delete: urgent
    expect: {lab: {bound: 7}}
  - resize: {job: lab, to: 1}
    expect: {lab: {bound: 5}}
