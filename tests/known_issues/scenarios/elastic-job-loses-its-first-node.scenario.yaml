name: The new pod of an elastic job that has grown goes to the replacement of its first node
system: kueue
cluster: {levels: [host], node: {cpu: 1}, nodes: {a: {}, b: {}, c: {}}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 1, elastic: true, unconstrained: true}
  - resize: {job: train, to: 2}
  - removeNode: a
    expect: {train: {nodes: {b: 1, c: 1}, bound: 2}}
