name: A job in a ClusterQueue on hold keeps its other nodes, and gets its replacement when the queue resumes
system: kueue
covers: [replacement, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - editQueue: {main: {stop: Hold}}
  - removeNode: b
    expect: {train: {state: admitted, evicted: false}}
  - addNode: r1/c
  - editQueue: {main: {stop: null}}
    expect: {train: {evicted: false, nodes: {a: 1, c: 1}}}
