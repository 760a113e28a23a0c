name: A gang is not tried, and says nothing, until it has its minimum of pods
system: koordinator
covers: [minimum]
cluster:
  levels: {host: 3}
steps:
  - submit: {job: a, pods: 2, gang: {name: both, minAvailable: 3}}
    expect: {a: {state: pending, bound: 0}}
    heuristic: {a: {explained: 0}}
  - submit: {pod: b, gang: {name: both, minAvailable: 3}}
    expect: {a: {bound: 2}, b: {bound: 1}}
