name: A job that prefers a rack spreads where host ports leave no rack large enough
source: https://github.com/kubernetes-sigs/kueue/pull/13555
system: kueue
covers: [bound-ports, preferred, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 1}, r2/c: {cpu: 1}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: agent}
    spec: {nodeName: a, containers: [{name: main, image: pause, ports: [{containerPort: 8080, hostPort: 8080}]}]}
steps:
  - submit: {job: train, pods: 2, preferred: rack, hostPort: 8080}
    expect: {train: {nodes: {b: 1, c: 1}, bound: 2}}
