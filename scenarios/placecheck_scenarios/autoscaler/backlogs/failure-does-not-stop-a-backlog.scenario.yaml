name: Requests that are too large give back what they took, and the others all win
system: autoscaler
covers: [contest, rollback]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {backlog: b, requests: [{count: 4, pods: 9}, {count: 4, pods: 2}]}
    expect: {b: {winners: 4}, b-0: pending, b-4: admitted}
