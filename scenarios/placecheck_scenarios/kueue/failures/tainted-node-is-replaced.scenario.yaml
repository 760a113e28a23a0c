name: A node with a taint that the job does not tolerate is replaced once its pods are gone
system: kueue
covers: [taint-failure, replacement, trainjob]
needs: [taint-replacement]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
  - addNode: r1/r1-h3
  - taint: {r1-h2: "broken:NoSchedule"}
    expect: {train/node: {unchanged: true}}
  - drain: r1-h2
    expect: {train/node: {nodes: {r1-h1: 1, r1-h3: 1}, bound: 2}}
