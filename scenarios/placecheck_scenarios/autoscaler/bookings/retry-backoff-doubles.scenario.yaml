name: A request is tried again and again, as its backoff grows
system: autoscaler
covers: [request-retry]
cluster: {levels: {host: 1}, node: {cpu: 1}}
autoscaler: {batching: false, initialBackoff: 100, maxBackoff: 600}
steps:
  - submit: {request: a, pods: 2}
  - advance: 100
  - addNode: h2
  - advance: 200
  - advance: 400
    expect: {a: admitted}
