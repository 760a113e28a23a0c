name: Under the simulator a job for another scheduler preempts
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 1}}}
kueue: {gates: {SchedulerLibraryIntegration: true}, flavors: {tas: {tolerations: gpu}}, queues: {main: {preempt: LowerPriority, quota: {cpu: 1}}}}
steps:
  - submit: {job: low}
  - submit: {job: high, priority: 1, spec: {schedulerName: k}}
