name: A flavor's own taints keep jobs out of the flavor
system: kueue
covers: [node-filters, flavor-choice, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: spot}}, r2/b: {labels: {pool: owned}}}
kueue:
  flavors: {spot: {nodes: {pool: spot}, taints: spot=yes}, owned: {nodes: {pool: owned}}}
steps:
  - submit: {job: careful, required: rack}
    expect: {careful: {flavor: owned}}
  - submit: {job: thrifty, required: rack, tolerations: spot}
    expect: {thrifty: {flavor: spot}}
