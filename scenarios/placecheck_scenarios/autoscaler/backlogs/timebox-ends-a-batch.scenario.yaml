name: A timebox that is over at once still lets one request through in each loop
system: autoscaler
covers: [timebox]
cluster: {levels: {host: 1}, node: {cpu: 3}}
autoscaler: {batching: true, timebox: 0}
steps:
  - submit: {backlog: b, requests: 4}
    expect: {b: {winners: 3, loops: 4}}
