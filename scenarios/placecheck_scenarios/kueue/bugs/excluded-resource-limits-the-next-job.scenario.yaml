name: A resource that is excluded from quota is still gone for the next job
source: https://github.com/kubernetes-sigs/kueue/issues/12006
system: kueue
covers: [excluded-resources, placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {example.com/nic: 1}
kueue: {config: {resources: {excludeResourcePrefixes: [example.com/]}}}
steps:
  - submit: {job: first, resources: {cpu: 1, example.com/nic: 1}, required: rack}
  - submit: {job: second, resources: {cpu: 1, example.com/nic: 1}, required: rack}
    expect: {second: pending}
