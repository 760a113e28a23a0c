name: Balanced placement evens out whole slices
system: kueue
covers: [balanced, slices, jobset]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 9}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {jobset: train, jobs: {workers: {replicas: 5, pods: 2}}, preferred: rack, slices: {host: 2}}
    expect: {train/workers: {shares: {host: [6, 4]}}}
