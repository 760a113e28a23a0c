name: Pods that have waited for their group follow their hints
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 3}
  node: {cpu: 2}
  nodes: {h3: {used: {cpu: 1}}}
steps:
  - submit: {job: a, gang: {with: b}, hint: {preferredNodeNames: [h3]}}
    expect: {a: pending}
  - submit: {job: b, gang: {with: a}, hint: {preferredNodeNames: [h2]}}
    expect: {a: {nodes: {h3: 1}}, b: {nodes: {h2: 1}}}
