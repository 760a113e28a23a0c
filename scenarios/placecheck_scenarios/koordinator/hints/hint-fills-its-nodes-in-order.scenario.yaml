name: Pods with the same hint fill its nodes one after another
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 4}
  node: {cpu: 2}
steps:
  - submit: {job: a, pods: 5, gang: false, hint: {preferredNodeNames: [h3, h1, h4]}}
    expect: {a: {nodes: {h3: 2, h1: 2, h4: 1}}}
