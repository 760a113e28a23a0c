name: The label that mpi-operator and Trainer set for coscheduling makes no gang
system: koordinator
covers: [membership]
cluster:
  levels: {host: 1}
  node: {cpu: 1}
steps:
  - submit: {podgroup: a, pods: 2, gang: false, manifest: {metadata: {labels: {scheduling.x-k8s.io/pod-group: a}}}}
    heuristic: {a: {bound: 1}}
