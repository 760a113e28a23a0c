name: A new replica of a LeaderWorkerSet gets its Workload while the update of another keeps failing
source: https://github.com/kubernetes-sigs/kueue/pull/13921
description: >-
  Older releases refuse to move a LeaderWorkerSet to another queue (https://github.com/kubernetes-sigs/kueue/pull/4932).
system: kueue
needs: [{since: v0.18.0}]
covers: [failed-write, edited-job, lws]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {quota: {cpu: 0}}, other: {}}}
steps:
  - submit: {lws: serve, size: 1, required: rack}
  - failWrites: {kind: Workload, makes: {spec: {queueName: other}}, verb: update}
  # So the update has always failed before the new Workload is there.
  - delayWrites: {kind: Workload, verb: create, seconds: 1}
  - editJob: {job: serve, queue: other, manifest: {spec: {replicas: 2}}}
    expect: {serve-1: admitted}
  - allowWrites: Workload
    expect: {serve-0: admitted, serve-1: admitted}
