name: The pods of a gang that asks for no topology follow their hint
system: koordinator
covers: [hint-order, trainjob]
cluster:
  levels: {host: 4}
  node: {cpu: 2}
steps:
  - submit: {trainjob: a, numNodes: 3, hint: {preferredNodeNames: [h4, h2]}}
    expect: {a: {nodes: {h4: 2, h2: 1}}}
