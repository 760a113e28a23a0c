name: A grouped launcher shares the rack of its workers
system: kueue
covers: [groups, group-offset, mpijob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r2/b: {}, r2/c: {}, r2/d: {}}
steps:
  - submit: {mpijob: pi, workers: 2, runLauncherAsWorker: true, required: rack, group: true}
    expect: {pi: {in: {rack: r2}}, pi/worker: {ranks: ordered}}
