name: A request for one pod more than fits is refused, and holds nothing
system: autoscaler
covers: [verdict, rollback]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 9}
    expect: {a: {state: pending, because: room, conditions: {Accepted: true, Provisioned: false, Failed: null}}}
  - submit: {request: b, pods: 8}
    expect: {b: admitted}
