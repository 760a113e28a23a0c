version: 1
name: 'no-verdict: it has been neither admitted nor refused, although other jobs are answered'
pods: false
cluster:
  levels: [block, host]
  nodes:
    p/a: {cpu: 1}
    p/c: {cpu: 6}
    p/b: {cpu: 6}
steps:
- submit:
    workload: j0
    podSets:
      leader: {}
      workers: {pods: 4}
    resources: {cpu: 3}
    group: true
    required: block
