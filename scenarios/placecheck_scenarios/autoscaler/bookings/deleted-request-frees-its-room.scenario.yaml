name: Deleting a request ends its booking
system: autoscaler
covers: [booking]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 4}
  - delete: a
  - submit: {request: b, pods: 4}
    expect: {b: admitted}
