name: A node with room for a million million pods has room for one
source: https://github.com/kubernetes-sigs/kueue/pull/13528
system: kueue
covers: [leaf-room, job]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1T}
steps:
  - submit: {job: train, required: rack}
    expect: {train: admitted}
