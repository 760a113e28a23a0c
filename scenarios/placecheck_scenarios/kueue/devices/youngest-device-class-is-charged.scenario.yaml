name: Of the classes that provide one extended resource, that is charged from which kube-scheduler allocates
description: That is the youngest. It has no mapping here, so the resource counts under its own name.
source: https://github.com/kubernetes-sigs/kueue/pull/14044
system: kueue
covers: [device-resources, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 1}, node: {example.com/gpu: 4, example.com/tpu: 4}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips, provides: example.com/gpu}
    tpu.example.com: {countsAs: example.com/chips}
steps:
  - wait: 1
  - apply: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: young.example.com}, spec: {extendedResourceName: example.com/gpu}}
  - submit: {job: train, resources: {example.com/gpu: 2}}
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/gpu: 2, example.com/chips: 0}}}
