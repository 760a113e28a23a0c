name: A partition of a device is charged the most of a counter that any matching partition takes
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#counter-based-quota-for-partitionable-devices
system: kueue
covers: [device-claims, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegrationPartitionableDevices: true}
  config:
    resources:
      deviceClassMappings:
        - name: example.com/gpu-memory
          deviceClassNames: [gpu.example.com]
          sources:
            - counter: {name: memory, driver: gpu.example.com, deviceSelector: {cel: {expression: "true"}}}
  deviceClasses: {gpu.example.com: {}}
manifests:
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: r1-h1}
    spec:
      driver: gpu.example.com
      nodeName: r1-h1
      pool: {name: r1-h1, generation: 1, resourceSliceCount: 1}
      sharedCounters: [{name: card, counters: {memory: {value: 40Gi}}}]
      devices:
        - {name: small-1, attributes: {profile: {string: small}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 5Gi}}}]}
        - {name: small-2, attributes: {profile: {string: small}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 10Gi}}}]}
        - {name: whole, attributes: {profile: {string: whole}}, consumesCounters: [{counterSet: card, counters: {memory: {value: 40Gi}}}]}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: small}
    spec:
      spec:
        devices:
          requests:
            - name: gpu
              exactly:
                deviceClassName: gpu.example.com
                count: 2
                selectors: [{cel: {expression: "device.attributes['gpu.example.com'].profile == 'small'"}}]
steps:
  - submit: {job: train, pods: 3, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]}}
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/gpu-memory: 60Gi}}}
