name: With batching too, a refused request is tried again when its first backoff is over
system: autoscaler
covers: [request-retry, loops]
cluster: {levels: {host: 1}, node: {cpu: 1}}
autoscaler: {batching: true, initialBackoff: 100, maxBackoff: 600}
steps:
  - submit: {request: a, pods: 2}
  - addNode: h2
  - advance: 100
    expect: {a: admitted}
  - advance: 500
    expect: {a: {conditions: {Provisioned: true}}}
