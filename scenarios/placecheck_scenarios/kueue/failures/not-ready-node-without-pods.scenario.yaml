name: A node that is not ready is replaced at once if no pod was ever bound to it
system: kueue
covers: [node-failure, replacement, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/r1-h3
  - failNode: r1-h2
    expect: {train: {nodes: {r1-h1: 1, r1-h3: 1}}}
