name: A booking ends after ten minutes, and the request stays Provisioned
system: autoscaler
covers: [booking-expiry]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 4}
  - advance: 500
  - submit: {request: b, noRetry: true}
    expect: {a: {conditions: {BookingExpired: null}}, b: rejected}
  - advance: 100
    expect: {a: {state: finished, conditions: {Provisioned: true, BookingExpired: CapacityReservationTimeExpired}}}
  - submit: {request: c, pods: 4}
    expect: {c: admitted}
