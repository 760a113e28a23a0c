name: A running pod takes room until it ends
system: autoscaler
covers: [request-load]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - startPod: {pod: p, node: h1, resources: {cpu: 3}}
  - submit: {request: a, pods: 2}
    expect: {a: pending}
  - stopPod: p
  - submit: {request: b, pods: 4}
    expect: {b: admitted}
