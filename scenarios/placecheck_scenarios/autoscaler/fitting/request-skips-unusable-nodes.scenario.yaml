name: A cordoned node and a failed one offer no room
system: autoscaler
covers: [request-filters]
cluster: 
  levels: {host: 3}
  node: {cpu: 1}
  nodes: {h1: {cordoned: true}}
steps:
  - failNode: h2
  - submit: {request: a, pods: 2}
    expect: {a: pending}
  - submit: {request: b}
    expect: {b: admitted}
