name: A group's leader goes to a node that suits it, not to one that suits its workers
source: https://github.com/kubernetes-sigs/kueue/issues/15373
system: kueue
covers: [groups, node-filters, workload]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3, labels: {pool: gpu}}, r1/b: {cpu: 1, labels: {pool: cpu}}}
steps:
  - submit:
      workload: train
      required: rack
      group: true
      podSets: {leader: {nodeSelector: {pool: cpu}}, workers: {pods: 2, nodeSelector: {pool: gpu}}}
    expect: {train/leader: {nodes: {b: 1}}, train/workers: {nodes: {a: 2}}}
