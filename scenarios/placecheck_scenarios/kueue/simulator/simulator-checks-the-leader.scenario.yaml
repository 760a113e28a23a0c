name: Under the simulator a group goes to the rack in which its launcher can run
source: https://github.com/kubernetes-sigs/kueue/pull/15447
system: kueue
covers: [simulator-filters, groups, mpijob]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r2/b: {cpu: 8, labels: {login: "yes"}}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, group: true, launcher: {nodeSelector: {login: "yes"}}}
    expect: {pi/launcher: {nodes: {b: 1}}}
