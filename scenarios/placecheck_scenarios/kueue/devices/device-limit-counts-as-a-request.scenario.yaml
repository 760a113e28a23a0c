name: A device for which a container states only a limit counts in quota as one that it requests
source: https://github.com/kubernetes-sigs/kueue/issues/14393
system: kueue
covers: [device-resources, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 1}, node: {example.com/gpu: 4, example.com/tpu: 4}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips, provides: example.com/gpu}
    tpu.example.com: {countsAs: example.com/chips}
  queues: {main: {quota: {example.com/chips: 2}}}
steps:
  - submit:
      job: train
      spec: {containers: [{name: main, image: pause, resources: {limits: {example.com/gpu: 3}}}]}
    expect: {train: pending}
