name: A resource that is excluded from quota still limits the pods of one job
source: https://github.com/kubernetes-sigs/kueue/issues/8865
system: kueue
covers: [excluded-resources, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {example.com/nic: 1}
kueue: {config: {resources: {excludeResourcePrefixes: [example.com/]}}}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 1, example.com/nic: 1}, required: rack}
    expect: {train: pending}
