name: A gang starts when its minimum fits, although not all of it does
system: koordinator
covers: [minimum]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 3, minPods: 2}
    expect: {a: {bound: 2}}
