name: A cordoned node is not used until it is uncordoned
system: kueue
covers: [unusable-nodes, mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
  nodes: {r1-h1: {cordoned: true}}
steps:
  - submit: {mpijob: pi, workers: 1, runLauncherAsWorker: true, required: rack}
    expect: {pi: {state: pending, because: room}}
  - uncordon: r1-h1
    expect: {pi: {spans: {host: 2}}}
