name: Nodes that are tainted, cordoned, not ready or not selected give a rack no room
system: [kueue, koordinator]
covers: [portable-required]
cluster:
  levels: {rack: 5, host: 2}
  node: {cpu: 1, labels: {pool: a}}
  nodes: {r1-h1: {taints: busy}, r2-h1: {cordoned: true}, r3-h1: {ready: false}, r4-h1: {labels: {pool: b}}}
steps:
  - submit: {trainjob: llm, numNodes: 2, required: rack, nodeSelector: {pool: a}}
    expect: {llm: {in: {rack: r5}}}
