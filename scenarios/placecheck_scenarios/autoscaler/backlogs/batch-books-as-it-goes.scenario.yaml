name: A winner takes room from those after it in the same batch
system: autoscaler
covers: [loops, contest]
cluster: {levels: {host: 1}, node: {cpu: 4}}
autoscaler: {batching: true, batchSize: 5}
steps:
  - submit: {backlog: b, requests: 5, pods: 2}
    expect: {b: {winners: 2}}
    heuristic: {b: {loops: 1}}
