name: A waiting gang that drops below its minimum and is made whole again is still tried
source: https://github.com/koordinator-sh/koordinator/pull/2773
system: koordinator
covers: [gang-retry]
cluster:
  levels: {host: 1}
  node: {cpu: 3, cordoned: true}
steps:
  - submit: {job: a, pods: 2, gang: {name: all, minAvailable: 3}}
  - submit: {pod: b, gang: {name: all, minAvailable: 3}}
  - delete: b
  - uncordon: h1
    expect: {a: pending}
  - submit: {pod: c, gang: {name: all, minAvailable: 3}}
    expect: {a: {bound: 2}, c: {bound: 1}}
