name: A refused request gets the room of a booking that has expired
system: autoscaler
covers: [booking-expiry, request-retry]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 4}
  - submit: {request: b, pods: 4}
  - advance: 300
    expect: {b: pending}
  - advance: 300
    expect: {a: finished, b: admitted}
