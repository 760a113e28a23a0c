name: A job whose containers exceed a LimitRange is not admitted
system: kueue
covers: [pod-request, job]
cluster: {levels: {rack: 1, host: 1}}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, max: {cpu: 2}}]}}
steps:
  - submit: {job: train, resources: {cpu: 3}, required: rack}
    expect: {train: {state: pending, because: invalid}}
