name: A preferred level counts only the room for whole slices
system: kueue
covers: [slices, preferred, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 1}, r2/c: {cpu: 3}, r2/d: {cpu: 3}}
steps:
  - submit: {job: train, pods: 4, preferred: rack, slices: {host: 2}}
    expect: {train: {nodes: {c: 2, d: 2}}}
