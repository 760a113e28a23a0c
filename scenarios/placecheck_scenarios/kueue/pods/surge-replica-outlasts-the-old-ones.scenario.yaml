name: The extra replica of a rolling update runs for as long as it stands in for another
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/9529
description: The rule no-verdict judges this. Without its extra replica, this update can never end.
covers: [rolling-update, lws]
cluster:
  levels: {rack: 3, host: 2}
  node: {cpu: 1}
steps:
  # Two replicas that come at once are admitted in any order.
  - submit: {lws: serve, size: 2, required: rack, maxSurge: 1, maxUnavailable: 0}
  - resize: {job: serve, to: 2}
  - readyPods: serve
  - rollJob: serve
  - readyPods: serve-2
