name: The room of a pod below the priority cutoff counts as free
system: autoscaler
covers: [request-load]
cluster: {levels: {host: 1}, node: {cpu: 2}}
manifests:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: spare}, value: -11}
  - apiVersion: v1
    kind: Pod
    metadata: {name: filler}
    spec: {nodeName: h1, priorityClassName: spare, containers: [{name: main, image: pause, resources: {requests: {cpu: 2}}}]}
steps:
  - submit: {request: a, pods: 2}
    expect: {a: admitted}
