name: A job that no flavor suits is admitted when the flavor's taints, tolerations or labels change
system: kueue
covers: [retries, flavor-choice, job]
pods: false
cluster: {levels: {host: 1}, node: {labels: {pool: new}}}
kueue: {flavors: {plain: {topology: false, nodes: {pool: old}, taints: [trial, spot]}}}
steps:
  - submit: {job: a, tolerations: spot}
  - submit: {job: b}
  - submit: {job: c, nodeSelector: {pool: new}}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: plain}
      spec: {nodeLabels: {pool: old}, nodeTaints: [{key: spot, effect: NoSchedule}]}
    expect: {a: admitted, b: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: plain}
      spec: {nodeLabels: {pool: old}, nodeTaints: [{key: spot, effect: NoSchedule}], tolerations: [{key: spot, operator: Exists}]}
    expect: {b: admitted, c: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: plain}
      spec: {nodeLabels: {pool: new}, nodeTaints: [{key: spot, effect: NoSchedule}], tolerations: [{key: spot, operator: Exists}]}
    expect: {c: admitted}
