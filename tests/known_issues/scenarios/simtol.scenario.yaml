name: Under the simulator a job preempts on a host that only its flavor tolerates
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 1, taints: "gpu:NoSchedule"}}}
kueue: {gates: {SchedulerLibraryIntegration: true}, flavors: {tas: {tolerations: gpu}}, queues: {main: {preempt: LowerPriority, quota: {cpu: 1}}}}
steps:
  - submit: {job: low, tolerations: gpu}
  - submit: {job: high, priority: 1}
