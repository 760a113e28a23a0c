name: A hostname that is a prefix of the others survives the encoding
system: kueue
covers: [encoding, rank-order, job]
cluster:
  levels: [rack, host]
  nodes: {r1/n1: {cpu: 1}, r1/n11: {cpu: 2}, r1/n111: {cpu: 1}}
steps:
  - submit: {job: train, pods: 4, required: rack}
    expect: {train: {nodes: {n1: 1, n11: 2, n111: 1}, bound: 4}}
    heuristic: {train: {stored: {slices: 1, bytes: 185}}}
