name: A gang that fits is not bound while another of its group does not
system: koordinator
covers: [gang-groups, pod-group-object]
cluster:
  levels: {host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, gang: {with: b, podGroup: true}}
  - submit: {job: b, pods: 2, gang: {with: a, podGroup: true}}
    expect: {a: {state: pending, bound: 0}, b: {state: pending, bound: 0}}
  - addNode: h4
    expect: {a: {bound: 2}, b: {bound: 2}}
