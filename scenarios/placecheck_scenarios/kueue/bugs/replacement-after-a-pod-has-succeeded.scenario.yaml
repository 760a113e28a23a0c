name: A job of which one pod has succeeded still gets a replacement for a node that is gone
system: kueue
covers: [replacement, quota, job]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {ranks: ordered}}
    heuristic: {train: {ranks: [a, b]}}
  - addNode: r1/c
  - finish: train/main/0
  - removeNode: b
    expect: {train: {notIn: {host: b}}}
