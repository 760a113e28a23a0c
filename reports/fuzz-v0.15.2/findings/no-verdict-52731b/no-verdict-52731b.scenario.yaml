version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {}
steps:
- submit:
    workload: j3
    podSets:
      leader: {pods: 0}
