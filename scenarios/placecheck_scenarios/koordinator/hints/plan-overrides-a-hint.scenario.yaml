name: Preferred nodes have no effect on a gang with a network topology plan
system: koordinator
covers: [hint-and-plan]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, required: rack, hint: {preferredNodeNames: [r1-h2, r2-h1]}}
    expect: {a: {within: rack}}
  - delete: a
  - submit: {job: b, pods: 2, required: rack, hint: {preferredNodeNames: [r2-h1, r2-h2]}}
    heuristic: {b: {in: {rack: r1}}}
