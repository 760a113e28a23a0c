name: A StatefulSet that is scaled to zero while it waits is given no quota
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/statefulset.md
system: kueue
covers: [statefulset]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: train, pods: 2}
  - submit: {statefulset: db, replicas: 2}
    expect: {db: pending}
  - resize: {job: db, to: 0}
  - finish: train
    expect: {db: pending}
