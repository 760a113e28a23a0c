name: Without the gate for devices, a job that claims some is not admitted uncharged
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/features/kube_features.go#L206
system: kueue
covers: [device-claims, job]
needs: [{since: v0.18.0}]
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 2}}
kueue:
  gates: {KueueDRAIntegration: false, KueueDRAIntegrationExtendedResource: false, KueueDRAIntegrationPartitionableDevices: false}
steps:
  - submit: {job: train, devices: {gpu.example.com: 1}}
    expect: {train: {state: pending, because: invalid}}
