name: A container's own limit counts as its request even where a LimitRange has a smaller default
source: https://github.com/kubernetes-sigs/kueue/issues/15020
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, defaultRequest: {cpu: 1}}]}}
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}}}]}}
    expect: {train: {bound: 2}}
