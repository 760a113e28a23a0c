name: The replacement of a node that cannot be written is made again
system: kueue
covers: [failed-write, replacement, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/c
  # First the write that marks the node as failed, and then the one that replaces it.
  - failWrites: {kind: Workload, makes: {status: {unhealthyNodes: [{name: b}]}}, times: 1}
  - failWrites: {kind: Workload, makes: {status: {unhealthyNodes: null}}, times: 1}
  - removeNode: b
    expect: {train: {evicted: false, nodes: {a: 1, c: 1}}}
