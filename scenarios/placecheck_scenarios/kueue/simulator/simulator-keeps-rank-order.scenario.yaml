name: Under the simulator an MPIJob still takes the tightest rack, in rank order
system: kueue
covers: [simulator-filters, rank-order, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4}, r1/b: {cpu: 4}, r2/c: {cpu: 2}, r2/d: {cpu: 2}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, required: rack, group: true}
    expect: {pi: {within: rack}, pi/worker: {ranks: ordered}}
    heuristic: {pi: {in: {rack: r2}}}
