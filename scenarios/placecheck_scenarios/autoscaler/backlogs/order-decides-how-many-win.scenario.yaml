name: One large request or three small ones win, as the order has it
system: autoscaler
covers: [contest]
cluster: {levels: {host: 1}, node: {cpu: 3}}
steps:
  - submit: {backlog: b, requests: [{pods: 3}, {count: 3}]}
    expect: {b: {winners: [1, 3]}}
