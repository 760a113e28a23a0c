name: An evicted job is admitted again in another flavor, and its pods keep nothing of the first
system: kueue
covers: [replacement, flavor-choice, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1, labels: {pool: owned}}, r2/b: {cpu: 1, labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {flavor: owned}}
  - removeNode: a
    expect: {train: {flavor: spot, bound: 1}}
