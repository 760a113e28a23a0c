name: The devices that pods claim count in quota under the name of their mapping, and not in placement
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#how-the-resourceclaimtemplate-path-works
system: kueue
covers: [device-claims, quota, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegrationExtendedResource: true}
  deviceClasses:
    gpu.example.com: {countsAs: example.com/chips}
    tpu.example.com: {countsAs: example.com/chips}
  queues: {main: {quota: {example.com/chips: 6}}}
steps:
  - submit: {job: first, pods: 2, required: host, devices: {gpu.example.com: 2, tpu.example.com: 1}}
    expect: {first: {within: host, bound: 2}, ClusterQueue/main: {usage: {example.com/chips: 6}}}
  - submit: {job: second, required: host, devices: {gpu.example.com: 1}}
    expect: {second: {state: pending, because: quota}}
  - finish: first
    expect: {second: {bound: 1}, ClusterQueue/main: {usage: {example.com/chips: 1}}}
