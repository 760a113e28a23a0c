name: A LeaderWorkerSet from before an upgrade gets its lost pods back
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/14138
description: Releases before v0.18 put no queue into its templates, so its new pods come without one.
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, size: 2, required: rack}
  - restart: {upgrade: true}
  - kill: serve
    expect: {serve-0: {unchanged: true, gated: 0, bound: 2, ranks: ordered}}
