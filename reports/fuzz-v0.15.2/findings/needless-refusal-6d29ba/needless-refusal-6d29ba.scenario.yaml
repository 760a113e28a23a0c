version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {}
steps:
- submit:
    workload: j7
    podSets:
      workers: {}
    resources: {memory: 1}
