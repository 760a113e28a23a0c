name: A group that no rack holds stays within one block
system: kueue
covers: [groups, preferred, mpijob]
cluster:
  levels: {block: 2, rack: 2, host: 2}
  node: {cpu: 1}
  nodes: {b1-r1-h1: {cpu: 0}}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, preferred: rack, group: true}
    expect: {pi: {in: {block: b2}}}
