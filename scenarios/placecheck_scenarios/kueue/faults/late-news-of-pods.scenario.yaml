name: A pod that is made again while Kueue hears of no pods gets the slot of its rank
system: kueue
covers: [late-watch, gating, rank-order, job]
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
steps:
  - submit: {job: train, pods: 3, required: rack}
  - holdWatch: Pod
  - kill: train/main/1
  - releaseWatch: Pod
    expect: {train: {gated: 0, bound: 3, ranks: ordered, unchanged: true}}
