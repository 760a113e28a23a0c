name: A job waits while another that has no pod yet is placed on its host port
source: https://github.com/kubernetes-sigs/kueue/issues/13700
system: kueue
covers: [virtual-pods, job]
needs: [virtual-pods]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, required: host, hostPort: 8080}
  - submit: {job: other-port, required: host, hostPort: 8081}
    expect: {other-port: admitted}
  - submit: {job: second, required: host, hostPort: 8080}
    expect: {second: {state: pending, because: room}}
  - finish: first
    expect: {second: admitted}
