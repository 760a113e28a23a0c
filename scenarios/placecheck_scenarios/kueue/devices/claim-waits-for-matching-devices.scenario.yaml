name: A job waits until its claim template exists, and devices that its selectors match are published
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#how-the-resourceclaimtemplate-path-works
system: kueue
covers: [device-claims, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips}
    tpu.example.com: {countsAs: example.com/chips}
steps:
  - submit: {job: train, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: large}]}}
    expect: {train: pending}
  - apply:
      - apiVersion: resource.k8s.io/v1
        kind: ResourceClaimTemplate
        metadata: {name: large}
        spec:
          spec:
            devices:
              requests:
                - name: gpu
                  exactly:
                    deviceClassName: gpu.example.com
                    selectors:
                      - cel: {expression: "device.capacity['gpu.example.com'].memory.isGreaterThan(quantity('40Gi'))"}
    expect: {train: pending}
  - apply:
      apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: r1-h1}
      spec:
        driver: gpu.example.com
        nodeName: r1-h1
        pool: {name: r1-h1, generation: 1, resourceSliceCount: 1}
        devices: [{name: small, capacity: {memory: {value: 40Gi}}}, {name: large, capacity: {memory: {value: 80Gi}}}]
    expect: {train: admitted}
