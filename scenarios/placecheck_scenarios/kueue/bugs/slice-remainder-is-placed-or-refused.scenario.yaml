name: Pods beyond the last whole slice are placed, or else the job is refused
source: https://github.com/kubernetes-sigs/kueue/issues/15277
system: kueue
covers: [slices, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 8}
steps:
  - submit: {job: train, pods: 5, slices: {host: 2}}
    expect: {train: {state: [admitted, rejected, pending], gated: 0}}
