name: A small leader fits in what its workers leave over
system: kueue
covers: [groups, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
  nodes: {r1-h2: {cpu: 2100m}}
steps:
  - submit: {mpijob: pi, workers: 2, runLauncherAsWorker: true, resources: {cpu: 2}, required: rack, group: true, launcher: {resources: {cpu: 100m}}}
    expect: {pi/launcher: {nodes: {r1-h2: 1}}, pi/worker: {spans: {host: 2}}}
