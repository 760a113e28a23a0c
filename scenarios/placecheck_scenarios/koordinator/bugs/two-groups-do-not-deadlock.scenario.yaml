name: Of two groups that arrive interleaved and have room for one, one is bound whole
source: https://github.com/koordinator-sh/koordinator/issues/872
system: koordinator
covers: [gang-groups]
cluster:
  levels: {host: 4}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, gang: {with: b}}
  - submit: {job: c, pods: 2, gang: {with: d}}
  - submit: {job: b, pods: 2, gang: {with: a}}
  - submit: {job: d, pods: 2, gang: {with: c}}
    expect: {a: {bound: 2}, b: {bound: 2}, c: {state: pending, bound: 0}, d: {state: pending, bound: 0}}
