name: The extra replica of a rolling update is admitted, and its pods start
system: kueue
source: https://github.com/kubernetes-sigs/kueue/issues/8769
description: The rules no-verdict, needless-refusal and pods-match judge this.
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
