name: A PodGroup carries the network topology spec of its gang
system: koordinator
covers: [must-gather, pod-group-object]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
  nodes: {r1-h1: {used: {cpu: 1}}}
steps:
  - submit: {trainjob: a, numNodes: 2, required: rack, gang: {podGroup: true}}
    expect: {a: {in: {rack: r2}, ranks: ordered}}
