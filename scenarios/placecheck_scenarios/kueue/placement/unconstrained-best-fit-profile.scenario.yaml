name: Without TASProfileMixed an unconstrained job takes the roomiest hosts first
system: kueue
covers: [unconstrained, best-fit, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 2}, r2/c: {cpu: 1}}
kueue: {gates: {TASProfileMixed: false}}
steps:
  - submit: {job: train, pods: 4, unconstrained: true}
    heuristic: {train: {nodes: {a: 3, c: 1}}}
