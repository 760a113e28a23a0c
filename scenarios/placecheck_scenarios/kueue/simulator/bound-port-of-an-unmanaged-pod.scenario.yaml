name: A job passes over the tightest host, where an unmanaged pod holds its port
source: https://github.com/kubernetes-sigs/kueue/pull/13555
system: kueue
covers: [bound-ports, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 8}, r1/b: {cpu: 16}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: agent}
    spec: {nodeName: a, containers: [{name: main, image: pause, ports: [{containerPort: 8080, hostPort: 8080}]}]}
steps:
  - submit: {job: train, required: host, hostPort: 8080}
    expect: {train: {nodes: {b: 1}, bound: 1}}
