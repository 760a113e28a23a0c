name: The simulator opens a cordoned host only to a pod that tolerates the cordon
source: https://github.com/kubernetes-sigs/kueue/pull/14203
system: kueue
covers: [simulator-filters, unusable-nodes, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cordoned: true}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: plain, required: host}
    expect: {plain: pending}
  - submit: {job: tolerant, required: host, tolerations: node.kubernetes.io/unschedulable}
    heuristic: {tolerant: {nodes: {a: 1}, bound: 1}}
