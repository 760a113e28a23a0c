name: A pod has its RuntimeClass's node selector by the time that Kueue sees it
system: kueue
covers: [pod-request]
cluster: {levels: {rack: 1, host: 2}}
manifests:
  - apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: kata}
    handler: kata
    scheduling: {nodeSelector: {kubernetes.io/hostname: r1-h2}}
steps:
  - submit: {podgroup: train, pods: 2, required: rack, spec: {runtimeClassName: kata}}
    expect: {train: {nodes: {r1-h2: 2}, bound: 2}}
