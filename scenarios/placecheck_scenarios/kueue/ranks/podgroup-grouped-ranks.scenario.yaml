name: A pod group of two shapes with one run of indexes keeps rank order
system: kueue
covers: [podgroup, rank-order]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {podgroup: train, required: rack, group: true, roles: {leader: {}, worker: {pods: 12}}}
    expect: {train/worker: {ranks: ordered}}
