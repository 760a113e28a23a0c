name: A failed node that recovers is forgiven, and one that does not is still replaced after a restart
system: kueue
covers: [replacement, node-failure, restart, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
kueue: {gates: {TASFailedNodeReplacementFailFast: false}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - failNode: {node: b, ago: 60}
    expect: {train: {unchanged: true, evicted: false}}
  - recoverNode: b
  # With the first failure still open, this one would evict the job.
  - failNode: {node: a, ago: 60}
    expect: {train: {unchanged: true, evicted: false}}
  - stop: scheduler
  - addNode: r1/c
  - start: scheduler
    expect: {train: {nodes: {b: 1, c: 1}, evicted: false}}
