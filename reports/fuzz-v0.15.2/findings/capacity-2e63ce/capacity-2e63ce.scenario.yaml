version: 1
name: 'capacity: a is overfilled with example.com/c'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {example.com/c: 3}
kueue:
  flavors:
    a: {}
    b: {}
steps:
- submit:
    workload: j0
    podSets:
      workers: {}
    resources: {example.com/c: 1}
- submit:
    workload: j4
    podSets:
      leader: {}
    resources: {example.com/c: 3}
