name: A virtual pod moves with its place when a host fails
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, replacement, job]
needs: [virtual-pods]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, required: rack, hostPort: 8080}
  - addNode: {r1/b: {cpu: 2}}
  - failNode: a
    expect: {first: {nodes: {b: 1}}}
  - submit: {job: second, required: rack, hostPort: 8080}
    expect: {second: pending}
  - recoverNode: a
    expect: {second: {nodes: {a: 1}}}
