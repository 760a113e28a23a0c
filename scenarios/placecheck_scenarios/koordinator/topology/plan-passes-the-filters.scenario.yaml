name: A plan counts only the nodes that pass the filters
system: koordinator
covers: [tree]
cluster:
  levels: {rack: 4, host: 2}
  node: {cpu: 1, labels: {pool: a}}
  nodes: {r1-h1: {taints: busy}, r2-h2: {cordoned: true}, r3-h1: {labels: {pool: b}}}
steps:
  - submit: {job: a, pods: 2, required: rack, nodeSelector: {pool: a}}
    expect: {a: {in: {rack: r4}}}
