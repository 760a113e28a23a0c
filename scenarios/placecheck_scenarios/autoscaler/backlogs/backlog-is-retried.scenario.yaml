name: The losers of a backlog share new room when their backoff is over
system: autoscaler
covers: [contest, request-retry]
cluster: {levels: {host: 1}, node: {cpu: 2}}
steps:
  - submit: {backlog: b, requests: 5}
  - addNode: h2
  - advance: 300
    expect: {b: {winners: 4}}
