name: Of ten like requests with room for three, exactly three win
system: autoscaler
covers: [contest]
cluster: {levels: {host: 3}, node: {cpu: 2}}
steps:
  - submit: {backlog: b, requests: 10, pods: 2}
    expect: {b: {winners: 3}}
