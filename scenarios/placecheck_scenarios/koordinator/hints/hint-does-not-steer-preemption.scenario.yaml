name: Preemption takes the least important victim, and not the one on the preferred node
system: koordinator
covers: [hint-preemption]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {pod: middle, priority: 5, hint: {nodeNames: [h1]}}
  - submit: {pod: low, priority: 1, hint: {nodeNames: [h2]}}
  - submit: {pod: high, priority: 10, hint: {preferredNodeNames: [h1]}}
    expect: {low: {evicted: Preempted}, middle: {evicted: false}, high: pending}
  - kill: low
    expect: {high: {nodes: {h2: 1}}}
