name: A job that waits for room gets it when another is deleted
system: kueue
covers: [placed-usage, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: first, numNodes: 2, required: rack}
  - submit: {trainjob: second, numNodes: 2, required: rack}
    expect: {second: pending}
  - delete: first
    expect: {second/node: {bound: 2, ranks: ordered}}
