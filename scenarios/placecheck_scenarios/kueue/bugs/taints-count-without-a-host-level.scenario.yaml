name: Without a host level, a rack whose nodes are all tainted is not used
source: https://github.com/kubernetes-sigs/kueue/issues/3658
system: kueue
covers: [domain-leaves, node-filters, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {taints: maintenance}
kueue: {topology: [rack]}
steps:
  - submit: {job: train, required: rack}
    expect: {train: pending}
