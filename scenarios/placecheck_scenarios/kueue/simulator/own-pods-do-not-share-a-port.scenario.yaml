name: Two pods of one job that want the same host port get a host each
source: https://github.com/kubernetes-sigs/kueue/issues/13709
system: kueue
covers: [bound-ports, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 8}, r1/b: {cpu: 16}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: train, pods: 2, required: rack, hostPort: 8080}
    expect: {train: {spans: {host: 2}, bound: 2}}
