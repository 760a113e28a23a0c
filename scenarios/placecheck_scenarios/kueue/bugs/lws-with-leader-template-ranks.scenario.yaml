name: A LeaderWorkerSet with a leader template keeps rank order
source: https://github.com/kubernetes-sigs/kueue/issues/8685
system: kueue
covers: [index-offset, lws]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, size: 13, leader: {}, required: rack}
    expect: {serve-0/worker: {ranks: ordered}}
