name: A rolling update in a full cluster puts each new replica where the old one was, one after the other
system: kueue
covers: [rolling-update, lws, rank-order]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  # Two replicas that come at once are admitted in any order.
  - submit: {lws: serve, size: 2, required: rack}
  - resize: {job: serve, to: 2}
  - readyPods: serve
  - rollJob: serve
    expect: {serve-1: {evicted: false, unchanged: true, bound: 2, ranks: ordered}}
  - readyPods: serve-1
    expect: {serve-0: {evicted: false, unchanged: true, bound: 2, ranks: ordered}}
