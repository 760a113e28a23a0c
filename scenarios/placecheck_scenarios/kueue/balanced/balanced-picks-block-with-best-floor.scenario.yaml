name: Balanced placement takes the block in which the smallest share is largest
system: kueue
covers: [balanced, job]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 7}, b1/r1/b: {cpu: 1}, b2/r2/c: {cpu: 5}, b2/r2/d: {cpu: 5}}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: train, pods: 8, preferred: rack}
    expect: {train: {nodes: {c: 4, d: 4}}}
