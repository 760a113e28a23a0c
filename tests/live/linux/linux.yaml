name: A flavor of every Linux node holds the scenario's nodes and no other
cluster:
  levels: {host: 3}
  node: {cpu: 1, labels: {kubernetes.io/os: linux}}
manifests: queues.yaml
steps:
  - submit: pi.yaml
    expect: {pi/launcher: {bound: 1}, pi/worker: {spans: {host: 2}, ranks: ordered, bound: 2}}
  - submit: {job: small, resources: {cpu: 10m}}
    expect: {small: {state: pending, because: room}}
