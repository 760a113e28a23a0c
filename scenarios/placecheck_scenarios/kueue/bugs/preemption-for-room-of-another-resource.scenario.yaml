name: A job that is short of quota for one resource also preempts for room of another
source: https://github.com/kubernetes-sigs/kueue/issues/10193
system: kueue
covers: [preemption, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {queues: {main: {quota: {memory: 1Gi}, preempt: LowerPriority}}}
steps:
  - submit: {job: cpu-user, required: rack}
  - submit: {job: memory-user, resources: {memory: 1Gi}, required: rack}
  - submit: {job: high, resources: {cpu: 1, memory: 1Gi}, required: rack, priority: 1}
    expect: {high: admitted}
