name: Room that is enough in all but not in whole slices does not admit a job
system: kueue
covers: [slices, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 3}
steps:
  - submit: {trainjob: train, numNodes: 6, required: rack, slices: {host: 2}}
    expect: {train: {state: pending, because: room}}
