name: The ranks of an Indexed Job fill the slots in order
system: kueue
covers: [rank-order, gating, job]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 2}
steps:
  - submit: {job: train, pods: 12, preferred: rack}
    expect: {train: {ranks: ordered, gated: 0}}
    heuristic: {train: {ranks: {0: r1-h1, 1: r1-h1, 2: r1-h2, 11: r2-h3}}}
