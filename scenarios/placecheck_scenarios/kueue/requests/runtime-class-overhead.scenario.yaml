name: A RuntimeClass's overhead is added to each pod
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
manifests:
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 250m}}}
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {runtimeClassName: kata}}
    expect: {train: {spans: {host: 2}, bound: 2}}
