name: An unconstrained job that no host holds fills the smallest gaps first
system: kueue
covers: [unconstrained, least-free-capacity, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 2}, r2/c: {cpu: 1}}
steps:
  - submit: {trainjob: train, numNodes: 4, unconstrained: true}
    expect: {train/node: {ranks: ordered}}
    heuristic: {train/node: {nodes: {a: 1, b: 2, c: 1}}}
