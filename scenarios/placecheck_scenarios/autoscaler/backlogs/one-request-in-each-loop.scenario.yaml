name: Without batching each request takes a loop
system: autoscaler
covers: [loops]
cluster: {levels: {host: 1}, node: {cpu: 4}}
autoscaler: {batching: false}
steps:
  - submit: {backlog: b, requests: 6}
    expect: {b: {winners: 4, loops: 6}}
