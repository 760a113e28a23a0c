name: Under the simulator a failed host is replaced by one that suits the pod
system: kueue
covers: [simulator-filters, replacement, job]
cluster:
  levels: [rack, host]
  nodes:
    r1/a: {cpu: 1}
    r1/b: {cpu: 1}
    r1/c: {cpu: 1, taints: "maintenance:NoSchedule"}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: {r1/d: {cpu: 2}}
  - failNode: a
  - drain: a
    expect: {train: {nodes: {b: 1, d: 1}, evicted: false}}
