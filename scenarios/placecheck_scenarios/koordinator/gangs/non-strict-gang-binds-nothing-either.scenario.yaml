name: A NonStrict gang that does not fit binds nothing, and keeps no room from others
system: koordinator
covers: [modes]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 3, gang: {mode: NonStrict}}
    expect: {a: {state: pending, bound: 0}}
  - submit: {pod: b}
    heuristic: {b: admitted}
