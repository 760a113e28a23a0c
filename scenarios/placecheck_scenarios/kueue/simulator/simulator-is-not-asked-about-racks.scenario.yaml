name: Without a host level the simulator is not asked, and a node that is not ready offers no room
source: https://github.com/kubernetes-sigs/kueue/pull/14203
system: kueue
covers: [simulator-filters, domain-leaves, job]
needs: [{without: all-level-feasibility}]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 1, ready: false}, r2/c: {cpu: 4}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  topology: [rack]
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {schedulerName: koord-scheduler}}
    expect: {train: {domains: {rack: {r2: 2}}}}
