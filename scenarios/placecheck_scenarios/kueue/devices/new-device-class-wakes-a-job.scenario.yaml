name: A job that waits for quota of an extended resource is charged anew once a DeviceClass provides that
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#how-the-extended-resource-path-works
system: kueue
covers: [device-resources, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 1}, node: {example.com/gpu: 4}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips}
    tpu.example.com: {countsAs: example.com/chips}
  queues: {main: {quota: {example.com/gpu: 0, example.com/chips: 2}}}
steps:
  - submit: {job: train, resources: {example.com/gpu: 2}}
    expect: {train: {state: pending, because: quota}}
  - apply: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}, spec: {extendedResourceName: example.com/gpu}}
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/chips: 2}}}
