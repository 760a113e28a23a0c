name: Under the simulator, a job keeps off a host that is not ready
system: kueue
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2, ready: false}, r1/b: {cpu: 4}}
kueue: {gates: {SchedulerLibraryIntegration: true}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {nodes: {b: 1}}}
