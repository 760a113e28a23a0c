name: A replacement fails if another node of the job is cordoned
system: kueue
covers: [replacement, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: [r1/r1-h3, r1/r1-h4]
  - cordon: r1-h1
  - removeNode: r1-h2
    heuristic: {train: {evicted: NodeFailures, nodes: {r1-h3: 1, r1-h4: 1}}}
