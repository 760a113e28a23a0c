name: A pod that succeeded under a deleted Workload has no part in the order of ranks
system: kueue
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {mpijob: j1, workers: 6, resources: {cpu: 1}, preferred: host}
  - finish: j1/worker/1
  - deleteWorkload: j1
