name: Of the racks with room, the one with the fewest slots is taken, and of equal ones the first by name
system: koordinator
covers: [candidate-order]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {a/a1: {}, a/a2: {}, a/a3: {}, r2/b1: {}, r2/b2: {}, r10/c1: {}, r10/c2: {}}
steps:
  - submit: {job: first, pods: 2, required: rack}
    heuristic: {first: {in: {rack: r10}}}
  - submit: {job: second, pods: 2, required: rack}
    heuristic: {second: {in: {rack: r2}}}
