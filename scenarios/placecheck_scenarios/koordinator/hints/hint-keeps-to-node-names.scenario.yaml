name: A preferred node outside nodeNames is dropped, and the rest of the list still counts
system: koordinator
covers: [hint-restrictions]
cluster:
  levels: {host: 4}
  node: {cpu: 4}
  nodes: {h3: {used: {cpu: 3}}}
steps:
  - submit: {pod: a, hint: {nodeNames: [h2, h3], preferredNodeNames: [h1, h3, h2]}}
    expect: {a: {nodes: {h3: 1}}}
  - submit: {pod: b, hint: {nodeNames: [h2], preferredNodeNames: [h1, h4]}}
    expect: {b: {nodes: {h2: 1}}}
