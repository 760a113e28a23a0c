version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [block, host]
  nodes:
    q/b:
      used: {example.com/e: 1}
    q/a: {example.com/e: 1}
    p/c: {example.com/e: 8}
steps:
- submit:
    workload: j3
    podSets:
      leader: {}
      workers: {pods: 8}
    resources: {example.com/e: 1}
    preferred: block
