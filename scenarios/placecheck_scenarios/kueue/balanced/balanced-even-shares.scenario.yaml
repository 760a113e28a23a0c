name: Balanced placement evens out the shares of the hosts
system: kueue
covers: [balanced, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 15}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {trainjob: train, numNodes: 25, preferred: rack}
    expect: {train/node: {shares: {host: [13, 12]}, ranks: ordered}}
