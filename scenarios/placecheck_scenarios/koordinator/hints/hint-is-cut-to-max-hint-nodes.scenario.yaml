name: Names past maxHintNodes are not tried, and those that are dropped count towards it
system: koordinator
covers: [hint-limit]
koordinator: {maxHintNodes: 2}
cluster:
  levels: {host: 4}
  node: {cpu: 8}
  nodes: {h1: {used: {cpu: 8}}, h3: {used: {cpu: 6}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [h1, h3]}}
    expect: {a: {nodes: {h3: 1}}}
  - submit: {pod: b, hint: {nodeNames: [h3, h4], preferredNodeNames: [h1, h2, h3]}}
    heuristic: {b: {nodes: {h4: 1}}}
