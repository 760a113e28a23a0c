name: An elastic Job grows until it fills its node
source: https://github.com/kubernetes-sigs/kueue/pull/15579
system: kueue
covers: [elastic, job]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 3}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 3, evicted: false}}
