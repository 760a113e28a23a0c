name: Only nodes that match the selector and the affinity offer room
system: autoscaler
covers: [request-filters]
cluster: 
  levels: {host: 3}
  node: {cpu: 1}
  nodes: {"h[12]": {labels: {pool: x}}}
steps:
  - submit: {request: a, pods: 3, nodeSelector: {pool: x}}
    expect: {a: pending}
  - submit: {request: b, pods: 2, affinity: {pool: [x, y]}}
    expect: {b: admitted}
