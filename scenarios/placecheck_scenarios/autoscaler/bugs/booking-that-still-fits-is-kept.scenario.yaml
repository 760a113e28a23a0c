name: While the booked pods can all fit, none of their room is promised again
system: autoscaler
covers: [booking, unlike-pods]
cluster: 
  levels: [host]
  node: {cpu: 2}
  nodes: {x: {labels: {small: fits}}, z: {}}
steps:
  - submit: {request: a, podSets: {small: {nodeSelector: {small: fits}}, large: {resources: {cpu: 2}}}}
  - addNode: {y: {cpu: 1, labels: {small: fits}}}
  - removeNode: z
  - submit: {request: b}
    expect: {a: admitted, b: pending}
