name: Jobs of one priority do not preempt each other
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {preempt: LowerPriority, quota: {cpu: 1}}}}
steps:
  - submit: {job: first}
  - submit: {job: second}
  - finish: first
