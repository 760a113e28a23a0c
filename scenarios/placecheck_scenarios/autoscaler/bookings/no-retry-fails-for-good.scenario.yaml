name: With noRetry a request that does not fit fails, and is never tried again
system: autoscaler
covers: [no-retry]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit: {request: a, pods: 2, noRetry: true}
    expect: {a: {state: rejected, because: room, conditions: {Failed: CapacityIsNotFound, Provisioned: null}}}
  - addNode: h2
  - advance: 600
    expect: {a: rejected}
