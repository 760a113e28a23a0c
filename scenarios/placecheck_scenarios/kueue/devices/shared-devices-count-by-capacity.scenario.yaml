name: A share of a device is charged what its claim asks for, rounded up as the device's policy says
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#capacity-based-quota-for-shared-devices-consumable-capacity
system: kueue
covers: [device-claims, job]
needs: [{since: v0.19.0}]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegrationConsumableCapacity: true}
  config:
    resources:
      deviceClassMappings:
        - name: example.com/gpu-memory
          deviceClassNames: [gpu.example.com]
          sources:
            - capacity: {name: memory, driver: gpu.example.com, deviceSelector: {cel: {expression: "true"}}}
  deviceClasses: {gpu.example.com: {}}
manifests:
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: r1-h1}
    spec:
      driver: gpu.example.com
      nodeName: r1-h1
      pool: {name: r1-h1, generation: 1, resourceSliceCount: 1}
      devices:
        - name: card
          allowMultipleAllocations: true
          capacity: {memory: {value: 40Gi, requestPolicy: {default: 10Gi, validRange: {min: 2Gi, max: 20Gi, step: 2Gi}}}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: share}
    spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com, capacity: {requests: {memory: 5Gi}}}}]}}}
steps:
  - submit: {job: stated, pods: 2, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: share}]}}
    expect: {stated: admitted, ClusterQueue/main: {usage: {example.com/gpu-memory: 12Gi}}}
  - submit: {job: by-default, devices: {gpu.example.com: 1}}
    expect: {by-default: admitted, ClusterQueue/main: {usage: {example.com/gpu-memory: 22Gi}}}
