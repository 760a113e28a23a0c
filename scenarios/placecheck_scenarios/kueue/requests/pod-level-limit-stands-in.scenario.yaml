name: A template's pod-level limit is its request, even where its containers request less
system: kueue
covers: [pod-request, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 4}
steps:
  - submit: {job: large, pods: 3, required: rack, resources: {cpu: 1}, spec: {resources: {limits: {cpu: 4}}}}
    expect: {large: pending}
  - submit: {job: small, pods: 2, required: rack, resources: {cpu: 1}, spec: {resources: {limits: {cpu: 4}}}}
    expect: {small: {spans: {host: 2}, bound: 2}}
