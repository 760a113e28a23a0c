name: When a gang starts with its minimum, its other pods are scheduled too
system: koordinator
covers: [minimum]
cluster:
  levels: {host: 1}
steps:
  - submit: {podgroup: a, pods: 4, gang: false, manifest: {metadata: {labels: {pod-group.scheduling.sigs.k8s.io: a}}}}
  - apply: {apiVersion: scheduling.sigs.k8s.io/v1alpha1, kind: PodGroup, metadata: {name: a}, spec: {minMember: 2}}
    expect: {a: {bound: 4}}
