name: Balanced placement admits pairs that fit, although a rack has more room than its hosts have for pairs
system: kueue
covers: [balanced, layers, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes: {b/r1/a: {cpu: 2}, b/r2/b: {cpu: 3}, b/r2/c: {cpu: 3}}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: train, pods: 6, preferred: block, slices: {rack: 2, host: 2}}
    expect: {train: {nodes: {a: 2, b: 2, c: 2}}}
