name: Balanced placement keeps room for a group's leader
system: kueue
covers: [balanced, groups, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 6}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {mpijob: pi, workers: 8, runLauncherAsWorker: true, preferred: rack, group: true}
    expect: {pi/worker: {shares: {host: [4, 4]}}, pi: {within: rack}}
