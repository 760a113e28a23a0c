name: Two extended resources that count as one add up, even if only an init container requests one of them
source: https://github.com/kubernetes-sigs/kueue/pull/14200
system: kueue
covers: [device-resources, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 1}, node: {example.com/gpu: 4, example.com/tpu: 4}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips, provides: example.com/gpu}
    tpu.example.com: {countsAs: example.com/chips, provides: example.com/tpu}
steps:
  - submit:
      job: train
      resources: {example.com/gpu: 3}
      spec:
        initContainers:
          - {name: load, image: pause, resources: {requests: {example.com/tpu: 2}, limits: {example.com/tpu: 2}}}
    expect: {train: admitted, ClusterQueue/main: {usage: {example.com/chips: 5, example.com/gpu: 0}}}
