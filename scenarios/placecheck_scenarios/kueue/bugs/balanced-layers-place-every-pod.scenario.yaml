name: Balanced placement gives no share to a domain whose hosts cannot take the inner slices
system: kueue
covers: [balanced, layers, job]
pods: false
cluster:
  levels: [zone, block, rack, host]
  nodes: {z/b/r1/a: {cpu: 4}, z/b/r2/b: {cpu: 1}, z/b/r2/c: {cpu: 1}}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: train, pods: 4, preferred: zone, slices: {block: 2, host: 2}}
    expect: {train: {nodes: {a: 4}}}
