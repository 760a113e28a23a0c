name: Room that is spread over nodes does not hold a pod larger than each part
system: autoscaler
covers: [verdict]
cluster: {levels: {host: 3}, node: {cpu: 3}}
steps:
  - submit: {request: a, pods: 4, resources: {cpu: 2}}
    expect: {a: pending}
  - submit: {request: b, pods: 3, resources: {cpu: 2}}
    expect: {b: admitted}
