name: Under the simulator a pod that tolerates every taint still leaves its failed host
system: kueue
covers: [simulator-filters, replacement, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: train, required: rack, tolerations: [{operator: Exists}]}
  - addNode: {r1/b: {cpu: 4}}
  - failNode: a
    expect: {train: {nodes: {b: 1}}}
