name: A flavor with a topology follows its taints as they come and go, and keeps its usage
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/resource_flavor.md
description: >-
  Older releases refuse every edit of a flavor that has a topology (https://github.com/kubernetes-sigs/kueue/pull/9427).
system: kueue
needs: [{since: v0.17.0}]
covers: [flavor-choice, placed-usage, retries, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4, labels: {pool: a}}}
kueue: {flavors: {tas: {nodes: {pool: a}}}}
steps:
  - submit: {job: old, required: rack}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: tas}
      spec: {topologyName: cluster, nodeLabels: {pool: a}, nodeTaints: [{key: spot, effect: NoSchedule}]}
  - submit: {job: tolerant, required: rack, tolerations: spot}
    expect: {tolerant: admitted, old: {evicted: false}}
  - submit: {job: plain, pods: 4, minPods: 1, required: rack}
    expect: {plain: {state: pending, because: flavor}}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: tas}
      spec: {topologyName: cluster, nodeLabels: {pool: a}}
    expect: {plain: {count: 2}}
