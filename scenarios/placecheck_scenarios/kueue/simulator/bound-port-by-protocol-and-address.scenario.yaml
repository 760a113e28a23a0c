name: Host ports collide only if their numbers, protocols and addresses overlap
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
    spec: {nodeName: a, containers: [{name: main, image: pause, ports: [{containerPort: 80, hostPort: 8080, hostIP: 192.0.2.1}]}]}
steps:
  - submit: {job: other-number, required: host, hostPort: 8081}
    expect: {other-number: {bound: 1}}
  - submit:
      job: udp
      required: host
      spec:
        containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}, ports: [{containerPort: 80, hostPort: 8080, protocol: UDP}]}]
    expect: {udp: {bound: 1}}
  - submit:
      job: other-address
      required: host
      spec:
        containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}, ports: [{containerPort: 80, hostPort: 8080, hostIP: 192.0.2.2}]}]
    expect: {other-address: {bound: 1}}
  - submit: {job: every-address, required: host, hostPort: 8080}
    expect: {every-address: pending}
