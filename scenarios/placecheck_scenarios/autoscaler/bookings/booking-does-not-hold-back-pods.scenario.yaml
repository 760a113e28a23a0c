name: kube-scheduler knows nothing of a booking, which then no longer leaves room to others
system: autoscaler
covers: [booking]
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {request: a, pods: 2}
  - startPod: {pod: p, resources: {cpu: 3}}
  - submit: {request: b}
    expect: {a: admitted, b: pending}
