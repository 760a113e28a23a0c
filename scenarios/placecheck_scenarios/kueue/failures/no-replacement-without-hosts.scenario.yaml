name: In a topology without hosts a lost node changes no assignment
system: kueue
covers: [domain-leaves, node-failure, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {topology: [rack]}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: [r2/r2-h1, r2/r2-h2]
  - removeNode: r1-h1
    heuristic: {train: {evicted: false, unchanged: true}}
