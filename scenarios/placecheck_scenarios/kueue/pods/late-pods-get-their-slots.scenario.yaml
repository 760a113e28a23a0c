name: Ranks that are made late, or fail, find their slots free
system: kueue
covers: [late-pod, rank-order, placed-usage, job]
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 4, required: rack, unmade: [main/0, main/2]}
    expect: {train: {bound: 2, gated: 0}}
    heuristic: {train: {ranks: {1: r1-h2, 3: r1-h4}}}
  - submit: {job: other}
    expect: {other: {state: pending, because: room}}
  - makePods: train/main/2
    expect: {train: {bound: 3}}
    heuristic: {train: {ranks: {2: r1-h3}}}
  - failPods: train/main/3
    expect: {train: {bound: 3}}
    heuristic: {train: {ranks: {3: r1-h4}}}
  - makePods: train
    expect: {train: {bound: 4, ranks: ordered}}
