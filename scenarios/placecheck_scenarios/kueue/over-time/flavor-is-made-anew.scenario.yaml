name: A flavor that is made anew has its new nodes and tolerations, and what waited is tried again
system: kueue
covers: [flavor-membership, node-filters, retries, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1, labels: {pool: old}}, r2/b: {cpu: 2, labels: {pool: new}, taints: new}}
kueue: {flavors: {tas: {nodes: {pool: old}}}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {state: pending, because: room}}
  - remove: {objects: ResourceFlavor/tas, force: true}
    expect: {train: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: tas}
      spec: {topologyName: cluster, nodeLabels: {pool: new}, tolerations: [{key: new, operator: Exists}]}
    expect: {train: {nodes: {b: 2}, bound: 2}}
  - submit: {job: next, required: rack}
    expect: {next: {state: pending, because: room}}
