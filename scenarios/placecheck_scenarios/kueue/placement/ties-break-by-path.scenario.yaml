name: Equal domains are taken in the order of their paths, compared as text
system: kueue
covers: [best-fit, topology-tree, job]
cluster:
  levels: [rack, host]
  nodes: {r2/a: {}, r10/b: {}, r9/c: {}}
steps:
  - submit: {job: train, required: rack}
    heuristic: {train: {in: {rack: r10}}}
