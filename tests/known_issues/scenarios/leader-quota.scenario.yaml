name: A group preempts although its leader needs a node that its workers may not use
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2, labels: {pool: gpu}}, r1/b: {cpu: 1, labels: {pool: cpu}}}}
kueue: {queues: {main: {preempt: LowerPriority, quota: {cpu: 3}}}}
steps:
  - submit: {job: low, pods: 3}
  - submit: {mpijob: pi, priority: 1, workers: 2, runLauncherAsWorker: true, required: rack, group: true, nodeSelector: {pool: gpu}, launcher: {nodeSelector: {pool: cpu}}}
