name: A bound pod takes room although it has a topology annotation and Kueue never admitted it
system: kueue
covers: [unmanaged-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: copied, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}
    spec: {nodeName: r1-h1, containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]}
steps:
  - submit: {job: train, required: rack}
    expect: {train: pending}
