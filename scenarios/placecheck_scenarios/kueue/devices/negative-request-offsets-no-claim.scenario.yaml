name: A negative request for an extended resource takes nothing off the devices that a pod claims
description: Kueue's webhook would reject it, but a Workload may be older than that check, which a gate turns off.
source: https://github.com/kubernetes-sigs/kueue/pull/14367
system: kueue
covers: [device-resources, device-claims, workload]
needs: [{since: v0.18.0}]
pods: false
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 2, example.com/gpu: 4}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true, WorkloadValidateResourcesAreNonNegative: false}
  flavors: {plain: {topology: false}}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips, provides: example.com/gpu}
    tpu.example.com: {countsAs: example.com/chips}
manifests:
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: five}
    spec: {spec: {devices: {requests: [{name: tpus, exactly: {deviceClassName: tpu.example.com, count: 5}}]}}}
steps:
  - submit:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Workload
      metadata: {name: train}
      spec:
        queueName: main
        podSets:
          - name: main
            count: 1
            template:
              spec:
                resourceClaims: [{name: tpus, resourceClaimTemplateName: five}]
                containers: [{name: main, image: pause, resources: {requests: {example.com/gpu: -3}}}]
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/chips: 5}}}
