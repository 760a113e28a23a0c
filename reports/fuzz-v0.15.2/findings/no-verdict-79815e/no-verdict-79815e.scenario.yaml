version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [rack, host]
  nodes:
    p/a: {}
    p/b: {example.com/e: 4}
steps:
- submit:
    workload: j4
    podSets:
      workers: {}
      leader:
        resources: {example.com/e: 4}
    resources: {example.com/e: 1}
    group: true
    required: rack
