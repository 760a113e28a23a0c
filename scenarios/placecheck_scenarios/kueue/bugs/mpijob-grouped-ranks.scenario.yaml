name: A grouped MPIJob whose workers count from 0 keeps rank order
system: kueue
covers: [group-offset, rank-order, mpijob]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
  nodes: {r1-h13: {cpu: 500m}}
steps:
  - submit: {mpijob: pi, workers: 12, required: rack, group: true}
    expect: {pi/worker: {ranks: ordered}}
