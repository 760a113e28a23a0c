name: A terminating pod still holds its host port
source: https://github.com/kubernetes-sigs/kueue/pull/13555
system: kueue
covers: [bound-ports, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 8}, r1/b: {cpu: 16}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, required: host, hostPort: 8080, nodeSelector: {host: a}}
  - delete: {job: first, linger: true}
  - submit: {job: second, required: host, hostPort: 8080}
    expect: {second: {nodes: {b: 1}}}
