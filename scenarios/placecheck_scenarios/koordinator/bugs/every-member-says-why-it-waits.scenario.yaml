name: Each pod of a gang that does not fit says why it waits
source: https://github.com/koordinator-sh/koordinator/issues/3088
system: koordinator
covers: [gang-retry]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1, cordoned: true}
steps:
  - submit: {job: a, pods: 4}
    expect: {a: {state: pending, explained: 4}}
  - submit: {job: b, pods: 4, required: rack}
    expect: {b: {state: pending, explained: 4}}
