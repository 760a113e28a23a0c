name: A LeaderWorkerSet whose leader is grouped with its workers keeps rank order
system: kueue
covers: [group-offset, groups, lws]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, size: 13, leader: {}, required: rack, group: true}
    expect: {serve-0/worker: {ranks: ordered}, serve-0: {bound: 13}}
