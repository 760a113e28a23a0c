name: Within a domain the largest child is filled first, and the rest goes to the next largest
system: koordinator
covers: [candidate-order, planned-ranks]
cluster:
  levels: {rack: 1, host: 3}
  nodes: {r1-h1: {cpu: 1}, r1-h2: {cpu: 3}, r1-h3: {cpu: 4}}
steps:
  - submit: {job: a, pods: 5, required: rack}
    expect: {a: {ranks: ordered}}
    heuristic: {a: {ranks: [r1-h3, r1-h3, r1-h3, r1-h3, r1-h2]}}
