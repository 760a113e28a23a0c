name: The simulator uses a host that is not ready, until that host gets its taint
source: https://github.com/kubernetes-sigs/kueue/pull/14203
description: So does kube-scheduler. In a real cluster the node controller adds the taint.
system: kueue
covers: [simulator-filters, unusable-nodes, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2, ready: false}, r1/b: {cpu: 4}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: early, required: host}
    expect: {early: admitted}
    heuristic: {early: {nodes: {a: 1}}}
  - delete: early
  - taint: {a: "node.kubernetes.io/not-ready:NoSchedule"}
  - submit: {job: late, required: host}
    expect: {late: {nodes: {b: 1}}}
