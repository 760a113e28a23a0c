name: A job that is placed on a rack has no virtual pod, and its bound pod counts instead
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, job]
needs: [virtual-pods]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  flavors: {hosts: {}, racks: {topology: [rack]}}
  checks: {approval: plain}
  queues: {hosts: {flavors: hosts}, racks: {flavors: racks, checks: approval}}
steps:
  - submit: {job: on-rack, queue: racks, required: rack, hostPort: 8080}
    expect: {on-rack: reserved}
  - submit: {job: early, queue: hosts, required: host, hostPort: 8080}
    heuristic: {early: admitted}
  - delete: early
  - answerCheck: on-rack
    expect: {on-rack: {bound: 1}}
  - submit: {job: late, queue: hosts, required: host, hostPort: 8080}
    expect: {late: pending}
