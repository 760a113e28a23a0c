version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [rack, host]
  nodes:
    r1/n11: {}
    r1/n2:
      example.com/c: 4
      labels: {pool: x}
steps:
- submit:
    workload: j0
    podSets:
      workers: {pods: 8, minPods: 3}
      leader:
        pods: 1
        resources: {example.com/c: 2}
        slices: {}
    resources: {example.com/c: 1}
    affinity:
      pool: [x]
    group: true
    required: rack
