name: Placement takes a pod that is being shrunk at its new size, and kube-scheduler at its old one
system: kueue
covers: [ignored-constraints, job]
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 4}}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: shrinking}
    spec: {nodeName: r1-h1, containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]}
    status: {containerStatuses: [{name: main, allocatedResources: {cpu: 4}, resources: {requests: {cpu: 4}}}]}
steps:
  - submit: {job: train, pods: 2, required: host}
    heuristic: {train: {state: admitted, bound: 0}}
