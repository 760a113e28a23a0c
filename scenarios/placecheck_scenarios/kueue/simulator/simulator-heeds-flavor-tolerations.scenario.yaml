name: Under the simulator a flavor's tolerations still open a tainted host
source: https://github.com/kubernetes-sigs/kueue/issues/15455
system: kueue
covers: [simulator-filters, node-filters, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {taints: "gpu:NoSchedule"}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  flavors: {tas: {tolerations: gpu}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: admitted}
