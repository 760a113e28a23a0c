name: A pod that has succeeded gives its host port back, although its job goes on
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, job]
needs: [virtual-pods]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 3}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, pods: 2, required: rack, resources: {cpu: 2}, hostPort: 8080}
    expect: {first: {nodes: {a: 1, b: 1}, bound: 2}}
  - submit: {job: second, required: host, hostPort: 8080}
    expect: {second: pending}
  - finish: first/main/0
    expect: {second: admitted}
