name: A TrainJob's initializers are pod sets that need room beside its nodes
system: kueue
covers: [trainjob, several-pod-sets]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {trainjob: big, numNodes: 2, required: rack, initializers: {dataset: {}, model: {}}}
    expect: {big: {state: pending, because: room}}
  - submit: {trainjob: fits, numNodes: 2, required: rack, initializers: {dataset: {}}}
    expect: {fits: {spans: {host: 3}}}
