name: A pod that waits holds no room on the node that it prefers
system: koordinator
covers: [hint-reserves-nothing]
cluster:
  levels: {host: 2}
  node: {cpu: 4}
  nodes: {h2: {cpu: 2}}
steps:
  - submit: {pod: first, priority: 10, resources: {cpu: 2}, hint: {nodeNames: [h1]}}
  - submit: {pod: big, priority: 10, resources: {cpu: 4}, hint: {preferredNodeNames: [h1]}}
    expect: {big: pending}
  - submit: {pod: small, priority: 10, resources: {cpu: 2}, hint: {preferredNodeNames: [h1]}}
    expect: {small: {nodes: {h1: 1}}, big: pending}
