name: A LimitRange adds nothing to the pods of a request
system: autoscaler
covers: [request-load]
cluster: {levels: {host: 1}, node: {cpu: 1}}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: cpu}, spec: {limits: [{type: Container, defaultRequest: {cpu: 1}}]}}
steps:
  - submit: {request: a, pods: 2, resources: {memory: 1Gi}}
    heuristic: {a: admitted}
