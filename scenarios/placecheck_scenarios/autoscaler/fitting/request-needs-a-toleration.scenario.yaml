name: A tainted node offers room only to pods that tolerate it
system: autoscaler
covers: [request-filters]
cluster: 
  levels: {host: 2}
  node: {cpu: 1}
  nodes: {h1: {taints: busy}}
steps:
  - submit: {request: a, pods: 2}
    expect: {a: pending}
  - submit: {request: b, pods: 2, tolerations: busy}
    expect: {b: admitted}
