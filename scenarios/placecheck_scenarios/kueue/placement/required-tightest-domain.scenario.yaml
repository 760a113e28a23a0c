name: Of the racks that can hold a job, the tightest is taken
system: kueue
covers: [required, best-fit, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 8}, r2/b: {cpu: 4}, r3/c: {cpu: 3}, r4/d: {cpu: 5}}
steps:
  - submit: {trainjob: train, numNodes: 4, required: rack}
    expect: {train/node: {within: rack}}
    heuristic: {train/node: {nodes: {b: 4}}}
