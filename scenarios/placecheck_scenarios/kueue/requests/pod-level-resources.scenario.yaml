name: Requests of the whole pod take the place of its containers'
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 3}
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {resources: {requests: {cpu: 2}}}}
    expect: {train: {spans: {host: 2}}}
