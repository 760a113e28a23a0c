name: New room brings no retry, and the end of the backoff does
system: autoscaler
covers: [request-retry]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit: {request: a, pods: 2}
  - addNode: h2
    heuristic: {a: pending}
  - advance: 300
    expect: {a: {conditions: {Provisioned: CapacityIsFound}}}
