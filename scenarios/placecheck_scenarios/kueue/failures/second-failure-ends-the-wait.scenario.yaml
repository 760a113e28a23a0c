name: A job that still waits for one node's replacement is evicted when a second node fails
system: kueue
covers: [replacement, job]
needs: [{without: multiple-replacements}]
pods: false
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
kueue: {gates: {TASFailedNodeReplacementFailFast: false}}
steps:
  - submit: {job: train, pods: 3, required: rack}
  - removeNode: r1-h1
    expect: {train: admitted}
  - removeNode: r1-h2
    expect: {train: {state: pending, evicted: NodeFailures}}
