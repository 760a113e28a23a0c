name: With batching 12 requests take three loops of up to five
system: autoscaler
covers: [loops]
cluster: {levels: {host: 1}, node: {cpu: 4}}
autoscaler: {batching: true, batchSize: 5}
steps:
  - submit: {backlog: b, requests: 12}
    expect: {b: {winners: 4, loops: [3, 11]}}
    heuristic: {b: {loops: 3}}
