name: An elastic Job runs on at its old size until there is room to grow
system: kueue
covers: [elastic, job]
# With pods, the outcome would depend on a race in Kueue: see the known issue kueue-late-elastic-pod.
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 2, unchanged: true}}
  - addNode: r1/c
    expect: {train: {count: 3}}
