name: A preferred node without room gives way to the next in the list
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 4}
  node: {cpu: 2}
  nodes: {h4: {used: {cpu: 2}}, h2: {used: {cpu: 1}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [h4, h2, h1]}}
    expect: {a: {nodes: {h2: 1}}}
