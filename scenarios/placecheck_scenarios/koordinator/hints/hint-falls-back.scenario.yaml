name: If no preferred node passes, the pod is scheduled like any other
system: koordinator
covers: [hint-fallback]
cluster:
  levels: {host: 4}
  node: {cpu: 4}
  nodes: {h1: {used: {cpu: 4}}, h2: {used: {cpu: 4}}, h3: {used: {cpu: 2}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [h1, h2]}}
    expect: {a: {in: {host: [h3, h4]}}}
    heuristic: {a: {nodes: {h4: 1}}}
