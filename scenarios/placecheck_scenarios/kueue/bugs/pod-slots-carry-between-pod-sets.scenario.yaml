name: The pod slots that one pod set takes are gone for the next
source: https://github.com/kubernetes-sigs/kueue/issues/11293
system: kueue
covers: [several-pod-sets, leaf-room, mpijob]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 8, pods: 2}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack}
    expect: {pi: pending}
