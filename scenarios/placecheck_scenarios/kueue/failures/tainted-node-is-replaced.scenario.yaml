name: A node with a taint that the job does not tolerate is replaced once its pods are gone
system: kueue
covers: [taint-failure, replacement, trainjob]
needs: [taint-replacement]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
  - taint: {r1-h2: "broken:NoSchedule"}
    expect: {train/node: {unchanged: true}}
  - kill: train/node/1
    expect: {train/node: {nodes: {r1-h1: 1, r1-h3: 1}, bound: 2}}
