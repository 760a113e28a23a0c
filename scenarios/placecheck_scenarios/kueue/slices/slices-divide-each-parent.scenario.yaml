name: Below the slice level each rack divides its own share, from its smallest host up
system: kueue
covers: [slices, descent, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 1}, r1/c: {cpu: 2}}
steps:
  - submit: {job: train, pods: 4, required: rack, slices: {rack: 4}}
    heuristic: {train: {nodes: {a: 1, b: 1, c: 2}}}
