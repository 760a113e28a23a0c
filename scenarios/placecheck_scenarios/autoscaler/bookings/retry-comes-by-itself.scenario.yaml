name: With a short backoff, a refused request is Provisioned soon after room arrives
system: autoscaler
covers: [request-retry]
cluster: {levels: {host: 1}, node: {cpu: 1}}
autoscaler: {initialBackoff: 2, maxBackoff: 2}
steps:
  - submit: {request: a, pods: 2}
  - addNode: h2
  - wait: 4
    expect: {a: admitted}
