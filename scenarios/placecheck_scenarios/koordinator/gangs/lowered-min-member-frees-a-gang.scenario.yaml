name: A gang that lacks a pod starts when its PodGroup asks for fewer
system: koordinator
covers: [pod-group-object]
cluster:
  levels: {host: 2}
steps:
  - submit: {job: a, pods: 2, gang: {podGroup: true, minAvailable: 3}}
    expect: {a: {state: pending, bound: 0}}
  - apply: {apiVersion: scheduling.sigs.k8s.io/v1alpha1, kind: PodGroup, metadata: {name: a}, spec: {minMember: 2}}
    expect: {a: {bound: 2}}
