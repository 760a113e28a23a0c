name: A LimitRange's default counts for a container that requests nothing
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 3}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, defaultRequest: {cpu: 2}}]}}
steps:
  - submit: {job: train, pods: 2, resources: {}, required: rack}
    expect: {train: {spans: {host: 2}, bound: 2}}
