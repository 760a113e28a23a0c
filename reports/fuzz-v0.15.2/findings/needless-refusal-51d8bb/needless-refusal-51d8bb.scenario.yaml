version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [block, host]
  nodes:
    p/b:
      cpu: 1
      used: {cpu: 12}
    p/a: {}
steps:
- submit:
    workload: j3
    podSets:
      leader:
        resources: {cpu: 100m}
    preferred: block
