name: A Topology that is made anew has its new levels, and the jobs that run keep their room
description: >-
  Older releases keep the old levels, and forget what the running jobs use
  (https://github.com/kubernetes-sigs/kueue/pull/8755).
system: kueue
needs: [{since: v0.15.4}]
covers: [topology-tree, placed-usage, retries, job]
pods: false
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
kueue: {topology: [host]}
steps:
  - submit: {job: first, required: host}
  - submit: {job: wide, pods: 2, required: rack}
    expect: {wide: pending}
  - remove: {objects: Topology/cluster, force: true}
    expect: {first: {state: admitted, evicted: false}, wide: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Topology
      metadata: {name: cluster}
      spec: {levels: [{nodeLabel: placecheck.test/rack}, {nodeLabel: kubernetes.io/hostname}]}
    expect: {first: {unchanged: true}, wide: {within: rack}}
  - submit: &gauge {job: gauge, pods: 4, minPods: 1, unconstrained: true}
    expect: {gauge: {count: 1}}
  - delete: gauge
  - finish: first
  - submit: *gauge
    expect: {gauge: {count: 2}}
