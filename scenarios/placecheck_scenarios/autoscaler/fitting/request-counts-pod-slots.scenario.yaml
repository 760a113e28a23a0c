name: Pod slots limit a request like any resource
system: autoscaler
covers: [verdict]
cluster: {levels: {host: 2}, node: {pods: 2}}
steps:
  - submit: {request: a, pods: 5}
    expect: {a: pending}
  - submit: {request: b, pods: 4}
    expect: {b: admitted}
