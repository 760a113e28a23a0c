name: Every pod of a large PodGroup is bound
source: https://github.com/koordinator-sh/koordinator/issues/2030
system: koordinator
covers: [pod-group-object]
cluster:
  levels: {host: 4}
  node: {cpu: 8}
steps:
  - submit: {job: a, pods: 32, gang: {podGroup: true}}
    expect: {a: {bound: 32}}
