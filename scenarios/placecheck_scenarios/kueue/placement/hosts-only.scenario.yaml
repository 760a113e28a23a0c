name: A topology may consist of hosts alone
system: kueue
covers: [topology-tree, preferred, mpijob]
cluster:
  levels: {host: 3}
  node: {cpu: 2}
steps:
  - submit: {mpijob: pi, workers: 5, runLauncherAsWorker: true, preferred: host}
    expect: {pi: {shares: {host: [2, 2, 2]}}}
