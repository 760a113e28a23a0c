name: An elastic Job that grows twice takes each place once, and gives all back when it ends
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/elastic_workload.md
system: kueue
covers: [elastic, placed-usage, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 12}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 3}}
  - resize: {job: train, to: 5}
    expect: {train: {count: 5, evicted: false}}
  - submit: {job: rest, pods: 20, minPods: 1, required: rack}
    expect: {rest: {count: 7}}
  - finish: train
  - submit: {job: after, pods: 20, minPods: 1, required: rack}
    expect: {after: {count: 5}}
