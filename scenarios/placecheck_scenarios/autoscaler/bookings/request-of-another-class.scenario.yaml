name: A request of another class, or for another instance, gets no condition and books nothing
system: autoscaler
covers: [instances]
cluster: {levels: {host: 1}, node: {cpu: 1}}
steps:
  - submit: {request: a, class: queued-provisioning.example.com}
  - submit: {request: b, parameters: {processorInstance: other}}
  - submit: {request: c}
    expect: {a: &untouched {conditions: {Accepted: null, Provisioned: null}}, b: *untouched, c: admitted}
