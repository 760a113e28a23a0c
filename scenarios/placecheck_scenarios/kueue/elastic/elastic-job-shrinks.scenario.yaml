name: An elastic Job that shrinks gives its quota back, and goes on running
system: kueue
covers: [elastic, quota, job]
cluster: {levels: {rack: 1, host: 1}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
  queues: {main: {quota: {cpu: 4}}}
steps:
  - submit: {job: train, pods: 4, elastic: true, unconstrained: true}
  - submit: {job: other, pods: 2, required: rack}
  - resize: {job: train, to: 2}
    expect: {train: {evicted: false, bound: 2}, other: admitted}
