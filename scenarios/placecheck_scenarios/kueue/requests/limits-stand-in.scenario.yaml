name: A limit stands in for a missing request
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 3}
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}}}]}}
    expect: {train: {spans: {host: 2}}}
