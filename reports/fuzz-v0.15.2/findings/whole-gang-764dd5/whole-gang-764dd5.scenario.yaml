version: 1
name: 'whole-gang: admitted with 0 pods, of which 1 have a place'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {}
steps:
- submit:
    workload: j28
    podSets:
      leader: {pods: 0}
      workers: {}
    group: true
