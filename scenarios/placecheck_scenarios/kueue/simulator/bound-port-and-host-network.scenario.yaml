name: A job on the host's network passes over a host where its container port is taken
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
  - submit:
      job: train
      required: host
      spec:
        containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}, ports: [{containerPort: 8080}]}]
        hostNetwork: true
    expect: {train: {nodes: {b: 1}}}
