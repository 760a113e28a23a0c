name: A group is admitted if its leader fits on a node that its workers may not use
source: https://github.com/kubernetes-sigs/kueue/issues/15373
system: kueue
covers: [groups, node-filters, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2, labels: {pool: gpu}}, r1/b: {cpu: 1, labels: {pool: cpu}}}
steps:
  - submit:
      {mpijob: pi, workers: 2, runLauncherAsWorker: true, required: rack, group: true, nodeSelector: {pool: gpu}, launcher: {nodeSelector: {pool: cpu}}}
    expect: {pi/launcher: {nodes: {b: 1}}}
