name: A gang of 255 pods that has waited is bound when room for it arrives
source: https://github.com/koordinator-sh/koordinator/issues/1701
system: koordinator
covers: [gang-retry]
cluster:
  levels: {host: 2}
  node: {cpu: 100}
steps:
  - submit: {job: a, pods: 255}
    expect: {a: {state: pending, bound: 0}}
  - addNode: h3
    expect: {a: {bound: 255}}
