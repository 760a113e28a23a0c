name: A gang's nodeNames restrict its network topology plan
system: koordinator
covers: [hint-and-plan]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, required: rack, hint: {nodeNames: [r1-h1, r2-h2, r2-h3]}}
    expect: {a: {nodes: {r2-h2: 1, r2-h3: 1}}}
