name: The collector can finish deleting a StatefulSet whose LeaderWorkerSet has gone before it
source: https://github.com/kubernetes-sigs/kueue/pull/13857
system: kueue
covers: [lws]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
steps:
  - submit: {lws: serve, size: 2, required: rack}
  - submit: {job: train, pods: 2}
    expect: {train: pending}
  - delete: {job: serve, foreground: true}
    expect: {train: {bound: 2}}
