name: A job that states only limits can have a node replaced
system: kueue
covers: [replacement, pod-request, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 1}}}]}}
  - addNode: r1/r1-h3
  - removeNode: r1-h2
    expect: {train: {evicted: false, nodes: {r1-h1: 1, r1-h3: 1}}}
