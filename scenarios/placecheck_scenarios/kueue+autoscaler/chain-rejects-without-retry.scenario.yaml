name: A job whose request fails for good is deactivated
system: kueue+autoscaler
covers: [chain-failure, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: a, pods: 5, manifest: {metadata: {annotations: {provreq.kueue.x-k8s.io/noRetry: "true"}}}}
    expect: {a: pending}
  - submit: {job: b, pods: 4}
    expect: {a: pending, b: {bound: 4}}
