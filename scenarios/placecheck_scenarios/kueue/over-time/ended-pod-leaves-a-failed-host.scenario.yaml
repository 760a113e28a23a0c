name: A failed host is replaced once the pod on it has ended, although that pod is neither deleted nor made again
system: kueue
covers: [node-failure, replacement, pytorchjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {pytorchjob: train, workers: 1, required: rack, master: {nodeSelector: {host: a}}}
  - addNode: r1/c
  - failNode: b
    expect: {train: {unchanged: true}}
  - finish: train/worker
    expect: {train: {state: admitted, evicted: false}}
    heuristic: {train: {nodes: {a: 1, c: 1}}}
