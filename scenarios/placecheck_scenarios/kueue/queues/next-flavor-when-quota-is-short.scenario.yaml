name: A job takes the first flavor that has quota for it
system: kueue
covers: [flavor-choice, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: owned}}, r2/b: {labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
  queues: {main: {quota: {cpu: 3}}}
steps:
  - submit: {trainjob: first, numNodes: 2, required: rack}
  - submit: {trainjob: second, numNodes: 2, required: rack}
    expect: {first: {flavor: owned}, second: {flavor: spot}}
