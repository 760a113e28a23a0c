name: Without a host level, a pod that fits no node of a rack is not admitted to it
source: https://github.com/kubernetes-sigs/kueue/issues/6868
system: kueue
covers: [domain-leaves, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {topology: [rack]}
steps:
  - submit: {job: train, resources: {cpu: 2}, required: rack}
    expect: {train: pending}
