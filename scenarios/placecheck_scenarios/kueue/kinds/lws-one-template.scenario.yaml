name: A LeaderWorkerSet without a leader template is one pod set
system: kueue
covers: [lws, rank-order]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, size: 3, required: rack}
    expect: {serve-0/main: {within: rack, ranks: ordered}}
