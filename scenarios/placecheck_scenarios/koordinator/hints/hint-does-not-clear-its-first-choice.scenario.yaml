name: A full first choice is skipped and not cleared, although its pod is less important
system: koordinator
covers: [hint-preemption]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {pod: low, priority: 1, hint: {nodeNames: [h1]}}
  - submit: {pod: high, priority: 10, hint: {preferredNodeNames: [h1]}}
    expect: {high: {nodes: {h2: 1}}, low: {evicted: false, nodes: {h1: 1}}}
