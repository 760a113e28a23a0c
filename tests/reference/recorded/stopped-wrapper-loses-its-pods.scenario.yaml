name: An AppWrapper that is stopped loses the pods that have succeeded too
system: kueue
cluster: {levels: {host: 2}, node: {cpu: 3}}
steps:
  - submit: {appwrapper: j1, components: [{pods: 6}], resources: {cpu: 1}, preferred: host, slices: {host: 3}}
  - finish: j1/j1-0/1
  - deleteWorkload: j1
