name: A gang waits until every gang of its group exists
system: koordinator
covers: [gang-groups]
cluster:
  levels: {host: 4}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, gang: {with: b}}
    expect: {a: {state: pending, bound: 0}}
  - submit: {job: b, pods: 2, gang: {with: a}}
    expect: {a: {bound: 2}, b: {bound: 2}}
