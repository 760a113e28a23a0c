name: An elastic job that is evicted while it waits to grow is stopped
system: kueue
cluster:
  levels: [host]
  nodes: {a: {cpu: 1}, b: {cpu: 1}}
kueue: {gates: {ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
  - removeNode: b
