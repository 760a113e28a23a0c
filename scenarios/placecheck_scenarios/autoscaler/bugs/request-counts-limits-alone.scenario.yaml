name: A template with a limit and no request asks for the limit
source: https://github.com/kubernetes/autoscaler/pull/6877
system: autoscaler
covers: [request-load]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {request: a, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 8}}}]}}
    expect: {a: pending}
