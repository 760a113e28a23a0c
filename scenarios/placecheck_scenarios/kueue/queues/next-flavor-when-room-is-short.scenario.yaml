name: A job goes on to the next flavor if the first has quota but no room
system: kueue
covers: [flavor-choice, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1, labels: {pool: owned}}, r2/b: {labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack}
    expect: {train: {flavor: spot}}
