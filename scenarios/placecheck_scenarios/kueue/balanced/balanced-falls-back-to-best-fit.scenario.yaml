name: A job that no block holds is placed by BestFit even with balanced placement on
system: kueue
covers: [balanced, best-fit, job]
cluster:
  levels: {block: 2, rack: 1, host: 1}
  node: {cpu: 5}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: train, pods: 6, preferred: rack}
    heuristic: {train: {shares: {host: [5, 1]}}}
