name: A group preempts although its leader requests nothing
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2, labels: {pool: gpu}}, r1/b: {cpu: 1, labels: {pool: cpu}}}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 3}
  - submit: {mpijob: pi, priority: 1, workers: 2, runLauncherAsWorker: true, required: rack, group: true, launcher: {resources: {}}}
