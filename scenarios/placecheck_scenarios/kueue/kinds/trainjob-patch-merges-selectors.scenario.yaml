name: A runtime patch's node selector is merged with the runtime's
system: kueue
covers: [trainjob, node-filters]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: gpu}}, r1/b: {labels: {disk: fast}}, r1/c: {labels: {pool: gpu, disk: fast}}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack, nodeSelector: {pool: gpu}, patches: {node: {nodeSelector: {disk: fast}}}}
    expect: {train/node: {nodes: {c: 2}, bound: 2}}
