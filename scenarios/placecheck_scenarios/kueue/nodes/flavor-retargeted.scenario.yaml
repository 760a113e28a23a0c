name: Pointing a flavor at other nodes retries what waits and keeps what runs
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/13738
covers: [flavor-membership, job]
needs: mutable-flavors
cluster:
  levels: [host]
  nodes: {a: {cpu: 2, labels: {pool: owned}}, b: {cpu: 2, labels: {pool: spot}}}
kueue:
  flavors: {tas: {nodes: {pool: owned}}}
steps:
  - submit: {job: first, required: host}
    expect: {first: {nodes: {a: 1}}}
  - submit: {job: second, pods: 2, required: host}
    expect: {second: {state: pending, because: room}}
  - apply:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: tas}
      spec: {nodeLabels: {pool: spot}, topologyName: cluster}
    expect: {first: {unchanged: true}, second: {nodes: {b: 2}}}
  - submit: {job: third, required: host}
    expect: {third: {state: pending, because: room}}
