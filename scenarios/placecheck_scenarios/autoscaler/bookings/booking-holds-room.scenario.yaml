name: A Provisioned request holds its room against later ones
system: autoscaler
covers: [booking]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 5}
  - submit: {request: b, pods: 4}
    expect: {a: admitted, b: pending}
  - submit: {request: c, pods: 3}
    expect: {c: admitted}
