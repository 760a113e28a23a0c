version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [rack, host]
  nodes:
    r3/r3: {}
steps:
- submit:
    workload: j0
    podSets:
      workers: {}
