name: An elastic Job that requires a level is rejected
system: kueue
covers: [elastic, validation, job]
cluster: {levels: {rack: 1, host: 1}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, required: rack}
    expect: {train: rejected}
