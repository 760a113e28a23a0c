version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {example.com/e: 6}
steps:
- submit:
    workload: j10
    podSets:
      workers: {pods: 2}
      leader: {}
    resources: {example.com/e: 3}
    group: true
