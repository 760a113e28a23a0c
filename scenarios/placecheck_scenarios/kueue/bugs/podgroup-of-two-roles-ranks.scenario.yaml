name: A pod group whose indexes run on from a leader to its workers keeps rank order
system: kueue
covers: [rank-order, podgroup]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {podgroup: train, required: rack, roles: {leader: {resources: {cpu: 500m}}, workers: {pods: 12}}}
    expect: {train/workers: {ranks: ordered}}
