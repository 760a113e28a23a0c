name: The new pod of an elastic job that grows is ungated
system: kueue
cluster: {levels: {host: 2}, node: {cpu: 1}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 1, elastic: true, unconstrained: true}
  - resize: {job: train, to: 2}
    expect: {train: {bound: 2}}
