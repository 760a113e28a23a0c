name: Balanced placement does not apply to a required level
system: kueue
covers: [balanced, required, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 5}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: train, pods: 6, required: rack}
    heuristic: {train: {shares: {host: [5, 1]}}}
