name: Pod sets that are not grouped may each get another rack
system: kueue
covers: [several-pod-sets, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r2/b: {}, r2/c: {}}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 2, required: rack, launcher: {nodeSelector: {host: a}}}
    expect: {train/launcher: {in: {rack: r1}}, train/node: {in: {rack: r2}}}
