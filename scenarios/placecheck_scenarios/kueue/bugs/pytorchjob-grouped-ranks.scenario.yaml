name: A grouped PyTorchJob keeps rank order
system: kueue
covers: [group-offset, pytorchjob]
cluster:
  levels: {rack: 1, host: 13}
  node: {cpu: 1}
steps:
  - submit: {pytorchjob: train, workers: 12, required: rack, group: true}
    expect: {train/worker: {ranks: ordered}}
