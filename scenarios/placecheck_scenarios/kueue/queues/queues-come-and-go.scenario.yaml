name: Jobs wait for a queue that is missing or held, and go in order once it is back
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/local_queue.md
system: kueue
covers: [queue-order, retries, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {quota: {cpu: 2}}, side: {}}}
steps:
  - remove: LocalQueue/side
  - remove: ClusterQueue/side
  - submit: {job: early, queue: side}
    expect: {early: {state: pending, because: queue}}
  - apply: &side {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: side}, spec: {clusterQueue: main}}
    expect: {early: admitted}
  - submit: {job: blocker}
  - submit: {job: held, queue: side, priority: 2}
  - submit: {job: other, priority: 1}
  - apply: {<<: *side, spec: {clusterQueue: main, stopPolicy: Hold}}
    expect: {early: {evicted: false}}
  - finish: blocker
    expect: {other: admitted, held: pending}
  - finish: early
    expect: {held: pending}
  - apply: {<<: *side, spec: {clusterQueue: main, stopPolicy: None}}
    expect: {held: admitted}
  - submit: {job: orphan, queue: side}
  - delete: held
    expect: {orphan: admitted}
  - editQueue: {main: {stop: Hold}}
    expect: {other: {evicted: false}}
  - submit: {job: moved, queue: side}
  - finish: orphan
    expect: {moved: pending}
  - remove: LocalQueue/side
  - editQueue: {main: {stop: null}}
    expect: {moved: {state: pending, because: queue}}
  - apply: {<<: *side, spec: {clusterQueue: side}}
    expect: {moved: pending}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
      metadata: {name: side}
      spec:
        namespaceSelector: {}
        resourceGroups: [{coveredResources: [cpu], flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 1}]}]}]
    expect: {moved: admitted}
