version: 1
name: 'preferred-level: it is spread over 2 domains, although one host has room for it'
pods: false
cluster:
  levels: [host]
  nodes:
    c: {example.com/c: 2}
    b: {example.com/c: 6}
    a: {example.com/c: 3}
steps:
- submit:
    workload: j5
    podSets:
      leader:
        resources: {example.com/c: 3}
      workers: {pods: 2}
    resources: {example.com/c: 1}
    preferred: host
    group: true
