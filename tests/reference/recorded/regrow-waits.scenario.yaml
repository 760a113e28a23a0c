name: An elastic Job that has shrunk does not run its old size again without quota
system: kueue
cluster: {levels: {rack: 1, host: 1}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
  queues: {main: {quota: {cpu: 3}}}
steps:
  - submit: {job: train, pods: 3, elastic: true, unconstrained: true}
  - resize: {job: train, to: 1}
  - resize: {job: train, to: 9}
