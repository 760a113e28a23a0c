name: A launcher that is a worker, in one gang with its workers, gets the first slot
system: koordinator
covers: [planned-ranks, mpijob]
cluster:
  levels: {block: 1, rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {mpijob: pi, workers: 3, runLauncherAsWorker: true, group: true, required: block, slices: {rack: 2}}
    expect: {pi: {within: block, shares: {rack: [2, 2]}, ranks: ordered}}
    heuristic: {pi: {ranks: [b1-r1-h1, b1-r1-h2, b1-r2-h1, b1-r2-h2]}}
