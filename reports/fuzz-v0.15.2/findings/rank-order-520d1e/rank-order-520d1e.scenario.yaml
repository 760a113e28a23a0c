version: 1
name: 'rank-order: 2 of 7 ranks are off their slots, starting with rank 0'
pods: true
cluster:
  levels: [host]
  nodes:
    a: {example.com/c: 3}
    b: {example.com/c: 7}
steps:
- submit:
    pytorchjob: j1
    workers: 7
    resources: {example.com/c: 1}
    preferred: host
    group: true
