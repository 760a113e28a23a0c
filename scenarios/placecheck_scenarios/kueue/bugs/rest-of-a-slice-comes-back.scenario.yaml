name: A preempted job that has less than a slice of pods left is admitted again
source: https://github.com/kubernetes-sigs/kueue/issues/15277
system: kueue
covers: [slices, preemption, job]
cluster:
  levels: {host: 1}
  node: {cpu: 2}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: train, pods: 2, slices: {host: 2}}
  - finish: train/main/0
  - submit: {job: urgent, pods: 2, priority: 1}
  - finish: urgent
    expect: {train: admitted}
