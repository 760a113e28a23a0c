name: The workers of a group keep rank order although their pod set comes before the leader's
system: kueue
covers: [podgroup, rank-order, group-offset]
cluster:
  levels: {rack: 1, host: 7}
  node: {cpu: 1}
steps:
  - submit: {podgroup: train, required: rack, group: true, roles: {leader: {}, crew: {pods: 6}}}
    expect: {train/crew: {ranks: ordered}}
  - kill: train/crew
    expect: {train/crew: {ranks: ordered, bound: 6}}
