name: A node that is not ready offers room until it has the taint that says so
system: autoscaler
covers: [request-filters]
cluster: 
  levels: {host: 1}
  node: {cpu: 1}
  nodes: {h1: {ready: false}}
steps:
  - submit: {request: a}
    heuristic: {a: admitted}
