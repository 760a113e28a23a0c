name: A batch size of one is no batching
system: autoscaler
covers: [loops]
cluster: {levels: {host: 1}, node: {cpu: 4}}
autoscaler: {batching: true, batchSize: 1}
steps:
  - submit: {backlog: b, requests: 3}
    expect: {b: {winners: 3, loops: 3}}
