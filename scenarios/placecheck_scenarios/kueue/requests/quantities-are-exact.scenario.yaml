name: Decimal and binary quantities are compared exactly
system: kueue
covers: [pod-request, leaf-room, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {memory: 2G}, r2/b: {memory: 2Gi, cpu: 0.999}, r3/c: {memory: 2Gi, cpu: 1}}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 0.5, memory: 1024Mi}, required: host}
    expect: {train: {nodes: {c: 2}}}
