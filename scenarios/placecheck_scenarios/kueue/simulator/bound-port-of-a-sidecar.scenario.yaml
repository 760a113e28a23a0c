name: A sidecar's host port counts, and that of a plain init container does not
source: https://github.com/kubernetes-sigs/kueue/pull/13555
system: kueue
covers: [bound-ports, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: agent}
    spec: {nodeName: a, containers: [{name: main, image: pause, ports: [{containerPort: 8080, hostPort: 8080}]}]}
steps:
  - submit:
      job: with-init
      required: host
      spec:
        initContainers: [{name: side, image: pause, ports: [{containerPort: 80, hostPort: 8080}]}]
    expect: {with-init: {bound: 1}}
  - submit:
      job: with-sidecar
      required: host
      spec:
        initContainers: [{name: side, image: pause, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 8080}]}]
    expect: {with-sidecar: pending}
