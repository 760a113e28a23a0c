name: A pod that has preempted holds room on its nominated node, even against a hint
system: koordinator
covers: [hint-reserves-nothing]
cluster:
  levels: {host: 2}
  node: {cpu: 4}
  nodes: {h2: {cpu: 2}}
steps:
  - submit: {pod: first, priority: 1, resources: {cpu: 2}, hint: {nodeNames: [h1]}}
  - submit: {pod: big, priority: 10, resources: {cpu: 4}}
    expect: {big: pending, first: {evicted: Preempted}}
  - submit: {pod: small, priority: 10, resources: {cpu: 2}, hint: {preferredNodeNames: [h1]}}
    expect: {small: {nodes: {h2: 1}}}
  - kill: first
    expect: {big: {nodes: {h1: 1}}}
