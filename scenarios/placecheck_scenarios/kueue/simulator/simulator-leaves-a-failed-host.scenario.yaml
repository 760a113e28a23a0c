name: Under the simulator a pod that tolerates every taint still leaves its failed host
system: kueue
covers: [simulator-filters, replacement, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 4}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: train, required: rack, tolerations: [{operator: Exists}]}
    heuristic: {train: {nodes: {a: 1}}}
  - failNode: a
    expect: {train: {nodes: {b: 1}}}
