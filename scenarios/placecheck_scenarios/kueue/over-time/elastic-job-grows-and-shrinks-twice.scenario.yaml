name: An elastic Job holds what its latest size needs, however often that changes
system: kueue
covers: [elastic, quota, placed-usage, job]
# With pods, the outcome would depend on a race in Kueue: see the known issue kueue-late-elastic-pod.
pods: false
cluster: {levels: {rack: 1, host: 4}, node: {cpu: 2}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
  queues: {main: {quota: {cpu: 6}}}
steps:
  - submit: {job: train, pods: 1, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 3, evicted: false}, ClusterQueue/main: {usage: {cpu: 3}}}
  - resize: {job: train, to: 6}
    expect: {train: {count: 6, evicted: false}, ClusterQueue/main: {usage: {cpu: 6}}}
  - resize: {job: train, to: 4}
    expect: {train: {evicted: false}, ClusterQueue/main: {usage: {cpu: 4}}}
  - submit: {job: other, pods: 2, unconstrained: true}
    expect: {other: admitted}
  - resize: {job: train, to: 8}
    expect: {train: {state: admitted, evicted: false}, ClusterQueue/main: {usage: {cpu: 6}}}
  - resize: {job: train, to: 5}
  - finish: other
    expect: {train: {count: 5, evicted: false}, ClusterQueue/main: {usage: {cpu: 5}}}
  - finish: train
    expect: {ClusterQueue/main: {usage: {cpu: 0}}}
