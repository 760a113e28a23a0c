name: A group's launcher passes over a host where its own port is taken
source: https://github.com/kubernetes-sigs/kueue/issues/15373
system: kueue
covers: [bound-ports, groups, mpijob]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 8}, r2/b: {cpu: 16}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: agent}
    spec: {nodeName: a, containers: [{name: main, image: pause, ports: [{containerPort: 8080, hostPort: 8080}]}]}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, group: true, launcher: {hostPort: 8080}}
    expect: {pi/launcher: {nodes: {b: 1}}}
