name: Pods that form no gang are bound as far as they fit
system: koordinator
covers: [membership]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 3, gang: false}
    expect: {a: {bound: 2}}
  - addNode: h3
    expect: {a: {bound: 3}}
