name: A gang declared by annotations is bound whole or not at all
system: koordinator
covers: [all-or-nothing, job]
cluster:
  levels: {host: 4}
  node: {cpu: 1}
  nodes: {h4: {used: {cpu: 1}}}
steps:
  - submit: {job: a, pods: 4}
    expect: {a: {state: pending, because: room, bound: 0}}
  - stopPod: used-h4
    expect: {a: {bound: 4}}
