name: Room is counted in pods of the job's shape, not in raw resources
system: kueue
covers: [best-fit, leaf-room, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 64, memory: 2Gi}, r2/b: {cpu: 3, memory: 64Gi}}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 1, memory: 1Gi}, required: rack}
    heuristic: {train: {nodes: {a: 2}}}
