version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [block, host]
  nodes:
    r1/r1: {example.com/d: 5}
    r1/n2: {example.com/d: 2}
steps:
- submit:
    workload: j3
    podSets:
      leader:
        pods: 1
        resources: {example.com/d: 2}
        slices: {}
      workers: {pods: 2}
    resources: {example.com/d: 2}
    required: host
    group: true
- submit:
    workload: j5
    podSets:
      leader:
        pods: 1
        resources: {example.com/d: 1}
        slices: {}
      workers: {pods: 5}
    resources: {example.com/d: 1}
    group: true
    required: block
