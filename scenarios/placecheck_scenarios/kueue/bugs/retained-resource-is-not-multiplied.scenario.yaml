name: A resource that a transformation retains is charged as it was requested
source: https://github.com/kubernetes-sigs/kueue/pull/13986
system: kueue
needs: [{since: v0.16.0}]
covers: [excluded-resources, quota, job]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {example.com/gpu: 8, example.com/share: 8}
kueue:
  config:
    resources:
      transformations:
        - {input: example.com/share, strategy: Retain, multiplyBy: example.com/gpu, outputs: {example.com/credit: 1}}
  queues: {main: {quota: {example.com/share: 3, example.com/credit: 6}}}
steps:
  - submit: {job: train, required: rack, resources: {example.com/gpu: 2, example.com/share: 3}}
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/share: 3, example.com/credit: 6}}}
