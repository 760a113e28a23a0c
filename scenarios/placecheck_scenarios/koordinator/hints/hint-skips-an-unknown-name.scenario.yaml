name: A preferred name that no node has is skipped
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 3}
  node: {cpu: 2}
  nodes: {h2: {used: {cpu: 1}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [gone, h2]}}
    expect: {a: {nodes: {h2: 1}}}
