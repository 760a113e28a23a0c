name: A named instance takes the requests that name it, by parameter or by prefix
system: autoscaler
covers: [instances]
cluster: {levels: {host: 1}, node: {cpu: 2}}
autoscaler: {instance: fast-}
steps:
  - submit: {request: a}
    expect: {a: {conditions: {Accepted: null}}}
  - submit: {request: b, parameters: {processorInstance: fast-}}
    expect: {b: admitted}
  - submit: {request: c, class: fast-check-capacity.autoscaling.x-k8s.io}
    heuristic: {c: admitted}
