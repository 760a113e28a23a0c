version: 1
name: 'whole-gang: admitted with 1 pod, of which 0 have a place'
pods: false
cluster:
  levels: [host]
kueue:
  flavors:
    a: {}
    b: {}
  queues:
    main:
      groups:
      - flavors: a
        resources: [example.com/c]
      - flavors: b
        resources: [example.com/d]
steps:
- submit:
    workload: j8
    podSets:
      workers: {}
    resources: {example.com/c: 0, example.com/d: 1}
