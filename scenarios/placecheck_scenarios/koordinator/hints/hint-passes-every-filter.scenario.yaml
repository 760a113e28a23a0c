name: A preferred node must pass every filter
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 6}
  node: {cpu: 2, labels: {pool: a}}
  nodes: {h1: {taints: busy}, h2: {cordoned: true}, h3: {ready: false}, h4: {labels: {pool: b}}, h6: {used: {cpu: 1}}}
steps:
  - submit: {pod: a, nodeSelector: {pool: a}, hint: {preferredNodeNames: [h1, h2, h3, h4, h6]}}
    expect: {a: {nodes: {h6: 1}}}
  - submit: {pod: b, tolerations: busy, hint: {preferredNodeNames: [h1, h5]}}
    expect: {b: {nodes: {h1: 1}}}
