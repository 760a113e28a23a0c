name: A StatefulSet is scaled only to zero, where it holds nothing, and from there
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/statefulset.md
system: kueue
covers: [statefulset]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
steps:
  - submit: {statefulset: db, replicas: 2, required: rack}
  - submit: {job: train, pods: 2}
    expect: {train: pending}
  - resize: {job: db, to: 1}
    refused: replicas
  - resize: {job: db, to: 0}
    expect: {train: {bound: 2}}
  - resize: {job: db, to: 2}
    expect: {db: pending}
  - finish: train
    expect: {db: {within: rack, ranks: ordered, bound: 2}}
