name: A pod that an elastic job makes after it has grown is ungated
system: kueue
cluster: {levels: {host: 2}, node: {cpu: 1}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 1, elastic: true, unconstrained: true}
  - resize: {job: train, to: 2}
  - kill: train/main/1
    expect: {train: {bound: 2}}
