name: A topology keeps its levels, and its flavor its nodes
system: kueue
covers: [immutable-fields, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1, labels: {pool: owned}}, r2/b: {cpu: 1, labels: {pool: spot}}}
kueue:
  flavors: {tas: {nodes: {pool: owned}}}
steps:
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: tas}
      spec: {nodeLabels: {pool: spot}, topologyName: cluster}
    refused: immutable
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Topology
      metadata: {name: cluster}
      spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}
    refused: levels
  - submit: {job: train, required: rack}
    expect: {train: {nodes: {a: 1}}}
