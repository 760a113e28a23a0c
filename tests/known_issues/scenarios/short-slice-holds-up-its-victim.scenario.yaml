name: A job that was preempted for a workload with less than a slice comes back
cluster:
  levels: {host: 1}
  node: {cpu: 8}
kueue: {queues: {main: {quota: {cpu: 2}, preempt: LowerPriority}}}
steps:
  - submit: {job: low}
  - submit: {workload: high, podSets: {main: {pods: 2}}, slices: {host: 3}, priority: 1}
