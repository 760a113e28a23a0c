name: Pods that name a PodGroup wait until it exists
system: koordinator
covers: [pod-group-object]
cluster:
  levels: {host: 2}
steps:
  - submit: {podgroup: a, pods: 2, gang: false, manifest: {metadata: {labels: {pod-group.scheduling.sigs.k8s.io: a}}}}
    expect: {a: {state: pending, bound: 0}}
  - apply: {apiVersion: scheduling.sigs.k8s.io/v1alpha1, kind: PodGroup, metadata: {name: a}, spec: {minMember: 2}}
    expect: {a: {bound: 2}}
