name: A job whose claims cannot be counted is inadmissible, and holds up no strict queue
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#limitations
system: kueue
covers: [device-claims, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips}
    tpu.example.com: {countsAs: example.com/chips}
  queues: {main: {strict: true}}
manifests:
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: every-gpu}
    spec:
      spec:
        devices:
          requests:
            - {name: gpus, exactly: {deviceClassName: gpu.example.com, allocationMode: All}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: shared}
    spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}
steps:
  - submit: {job: unmapped, devices: {nic.example.com: 1}}
    expect: {unmapped: {state: pending, because: invalid}}
  - submit: {job: greedy, spec: {resourceClaims: [{name: gpu, resourceClaimTemplateName: every-gpu}]}}
    expect: {greedy: {state: pending, because: invalid}}
  - submit: {job: sharing, spec: {resourceClaims: [{name: gpu, resourceClaimName: shared}]}}
    expect: {sharing: {state: pending, because: invalid}}
  - submit: {job: plain, devices: {gpu.example.com: 1}}
    expect: {plain: admitted, unmapped: pending, greedy: pending, sharing: pending}
