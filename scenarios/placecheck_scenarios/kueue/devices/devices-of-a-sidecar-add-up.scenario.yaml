name: The devices of a sidecar count in quota beside those of the containers with which it runs
source: https://github.com/kubernetes-sigs/kueue/pull/14154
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
      resources: {example.com/gpu: 2}
      spec:
        initContainers:
          - name: watch
            image: pause
            restartPolicy: Always
            resources: {requests: {example.com/gpu: 1}, limits: {example.com/gpu: 1}}
    expect: {train: pending}
