version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [host]
  nodes:
    a: {example.com/f: 1}
    b: {example.com/f: 4}
steps:
- submit:
    workload: j19
    podSets:
      workers: {}
      leader:
        resources: {example.com/f: 2}
    resources: {example.com/f: 1}
    group: true
    required: host
