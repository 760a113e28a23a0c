name: Without a host level, the pods of a JobSet's unlike roles go to their racks in rank order, though racks share a name
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md
system: kueue
covers: [rank-order, sub-groups, domain-leaves, gating, jobset]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 3}, b2/r1/b: {cpu: 3}, b2/r2/c: {cpu: 2}}
kueue: {topology: [block, rack]}
steps:
  - submit: {jobset: train, preferred: rack, jobs: {workers: {replicas: 2, pods: 3}, servers: {replicas: 2, pods: 1}}}
    expect: {train: {bound: 8}, train/workers: {ranks: ordered}, train/servers: {ranks: ordered}}
  - kill: train/workers/4
    expect: {train: {bound: 8}, train/workers: {ranks: ordered}}
