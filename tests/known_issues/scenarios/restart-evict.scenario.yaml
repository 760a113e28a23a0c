name: A restarted JobSet is preempted
cluster: {levels: {host: 1}, node: {cpu: 3}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {jobset: train, jobs: {early: {replicas: 2}, late: {}}, maxRestarts: 1}
  - finish: train/early
  - restartJob: train
  - submit: {job: high, pods: 3, priority: 1}
  - finish: train/early
