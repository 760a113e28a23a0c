name: A pod that succeeded under a deleted Workload has no part in the order of ranks
system: kueue
cluster: {levels: {host: 2}, node: {cpu: 3}}
steps:
  - submit: {appwrapper: j1, components: [{pods: 6}], resources: {cpu: 1}, preferred: host, slices: {host: 3}}
  - finish: j1/j1-0/1
  - deleteWorkload: j1
