name: A request for all the room is Provisioned
system: autoscaler
covers: [verdict]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 8}
    expect: {a: {conditions: {Accepted: true, Provisioned: CapacityIsFound, Failed: null}}}
