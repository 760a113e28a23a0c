name: Without fail-fast a job keeps its other nodes until a replacement turns up
system: kueue
covers: [replacement, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
kueue: {gates: {TASFailedNodeReplacementFailFast: false}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - removeNode: b
    expect: {train: {state: admitted, evicted: false}}
  - addNode: r1/c
    expect: {train: {nodes: {a: 1, c: 1}}}
