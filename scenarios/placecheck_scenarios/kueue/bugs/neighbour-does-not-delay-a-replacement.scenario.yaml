name: Another job's pod on a failed host does not hold up a replacement
source: https://github.com/kubernetes-sigs/kueue/pull/15365
system: kueue
covers: [replacement, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}}
steps:
  - submit: {job: train, required: rack}
  - submit: {job: neighbour, required: rack}
  - addNode: {r1/b: {cpu: 2}}
  - failNode: a
  - kill: train/main/0
    expect: {train: {nodes: {b: 1}}}
