name: An elastic Job that has shrunk needs quota for all that it grows by
system: kueue
cluster: {levels: {rack: 1, host: 1}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
  queues: {main: {quota: {cpu: 3}}}
steps:
  - submit: {job: train, pods: 3, elastic: true, unconstrained: true}
  - resize: {job: train, to: 1}
  - resize: {job: train, to: 4}
