name: An elastic job keeps the places of its running pods when it grows while one of its hosts is cordoned
system: kueue
cluster:
  levels: [host]
  nodes: {a: {cpu: 1}, b: {cpu: 1}}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - addNode: {c: {cpu: 3}}
  - cordon: a
  - resize: {job: train, to: 3}
