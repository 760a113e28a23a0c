name: A job that asks for a topology is admitted when its flavor gains one
system: kueue
covers: [retries, one-flavor, job]
cluster: {levels: {host: 1}, node: {labels: {pool: gpu}}}
kueue: {flavors: {gpu: {topology: false, nodes: {pool: gpu}}}}
manifests:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}
steps:
  - submit: {job: train, required: host}
    expect: {train: pending}
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpu}, spec: {nodeLabels: {pool: gpu}, topologyName: hosts}}
    expect: {train: {bound: 1}}
