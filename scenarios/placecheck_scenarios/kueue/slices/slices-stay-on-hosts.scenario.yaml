name: Each slice stays on one host, even if that wastes room
system: kueue
covers: [slices, jobset, sub-groups]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 3}, r1/c: {cpu: 2}}
steps:
  - submit: {jobset: train, jobs: {workers: {replicas: 3, pods: 2}}, required: rack, slices: {host: 2}}
    expect: {train/workers: {nodes: {a: 2, b: 2, c: 2}, ranks: ordered}}
