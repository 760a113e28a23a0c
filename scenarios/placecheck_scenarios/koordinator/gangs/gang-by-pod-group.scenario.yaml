name: A gang declared by a PodGroup is bound whole or not at all
system: koordinator
covers: [all-or-nothing, pod-group-object]
cluster:
  levels: {host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 4, gang: {podGroup: true}}
    expect: {a: {state: pending, because: room, bound: 0}}
  - addNode: h4
    expect: {a: {bound: 4}}
