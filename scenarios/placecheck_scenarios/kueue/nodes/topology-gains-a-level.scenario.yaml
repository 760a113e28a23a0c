name: A job that waits for a missing level is admitted once the Topology gains it, beside what runs
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/13910
covers: [topology-tree, placed-usage, job]
needs: mutable-levels
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
kueue:
  topology: [host]
steps:
  - submit: {job: first, required: host}
    expect: {first: admitted}
  - submit: {job: wide, pods: 2, required: rack}
    expect: {wide: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Topology
      metadata: {name: cluster}
      spec: {levels: [{nodeLabel: placecheck.test/rack}, {nodeLabel: kubernetes.io/hostname}]}
    expect: {first: {unchanged: true}, wide: {within: rack}}
  - submit: {job: extra, pods: 2, unconstrained: true}
    expect: {extra: {state: pending, because: room}}
