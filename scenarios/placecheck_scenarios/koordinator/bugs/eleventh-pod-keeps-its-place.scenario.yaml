name: The pod of index 10 comes after that of index 2
system: koordinator
covers: [planned-ranks, podgroup]
cluster:
  levels: {rack: 2, host: 6}
  node: {cpu: 1}
steps:
  - submit: {podgroup: worker, pods: 12, preferred: rack}
    expect: {worker: {spans: {rack: 2}, ranks: ordered}}
