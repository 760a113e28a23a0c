name: A job waits while a bound pod of another holds its host port
source: https://github.com/kubernetes-sigs/kueue/pull/13555
system: kueue
covers: [bound-ports, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, required: host, hostPort: 8080}
    expect: {first: {bound: 1}}
  - submit: {job: second, required: host, hostPort: 8080}
    expect: {second: {state: pending, because: room}}
  - finish: first
    expect: {second: {bound: 1}}
