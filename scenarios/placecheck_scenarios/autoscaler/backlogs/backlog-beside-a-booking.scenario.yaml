name: A backlog shares only what earlier bookings leave
system: autoscaler
covers: [contest, booking]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 3}
  - submit: {backlog: b, requests: 6, pods: 2}
    expect: {b: {winners: 2}}
