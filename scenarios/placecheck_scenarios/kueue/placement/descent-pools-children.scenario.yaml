name: The hosts of all chosen racks compete afresh, so the racks' own shares are not kept
system: kueue
covers: [descent, job]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 2}, b1/r1/b: {cpu: 2}, b1/r1/c: {cpu: 1}, b1/r2/d: {cpu: 4}}
steps:
  - submit: {job: train, pods: 6, required: block}
    heuristic: {train: {nodes: {a: 2, d: 4}}}
