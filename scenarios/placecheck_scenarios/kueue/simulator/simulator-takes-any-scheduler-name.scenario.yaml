name: Under the simulator a job for another scheduler is still placed
source: https://github.com/kubernetes-sigs/kueue/issues/15630
system: kueue
covers: [simulator-filters, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: train, required: rack, spec: {schedulerName: koord-scheduler}}
    expect: {train: admitted}
