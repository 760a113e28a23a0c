name: A pod that replaces a member of a bound gang is placed without regard to MustGather
system: koordinator
covers: [match-policies, must-gather]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, required: rack}
  - addNode: [r2/r2-h1, r2/r2-h2]
  - cordon: r1-h2
  - drain: r1-h2
    heuristic: {a: {domains: {rack: {r1: 1, r2: 1}}}}
