name: The losers of a backlog with noRetry fail, and later room does not change that
system: autoscaler
covers: [contest, no-retry]
cluster: {levels: {host: 1}, node: {cpu: 2}}
steps:
  - submit: {backlog: b, requests: 5, noRetry: true}
  - addNode: h2
  - advance: 300
    expect: {b: {winners: 2}}
