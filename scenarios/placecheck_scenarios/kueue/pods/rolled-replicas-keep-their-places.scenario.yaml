name: A rolling update in a full cluster puts each new replica where the old one was, one after the other
system: kueue
covers: [rolling-update, lws, rank-order]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, replicas: 2, size: 2, required: rack}
  - readyPods: serve
  - rollJob: serve
    expect: {serve-1: {evicted: false, unchanged: true, bound: 2, ranks: ordered}}
  - readyPods: serve-1
    expect: {serve-0: {evicted: false, unchanged: true, bound: 2, ranks: ordered}}
