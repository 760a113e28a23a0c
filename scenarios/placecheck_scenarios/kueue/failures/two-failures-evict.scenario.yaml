name: Two nodes that fail together evict the job, which is then placed anew
system: kueue
covers: [replacement, trainjob]
needs: [{without: multiple-replacements}]
pods: false
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 3, required: rack}
  - addNode: [r1/r1-h4, r1/r1-h5]
  - removeNode: [r1-h1, r1-h2]
    expect: {train/node: {evicted: NodeFailures, nodes: {r1-h3: 1, r1-h4: 1, r1-h5: 1}}}
