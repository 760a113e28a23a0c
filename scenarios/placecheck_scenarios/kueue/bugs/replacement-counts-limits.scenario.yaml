name: A job that states only limits can have a node replaced, also across a restart
system: kueue
covers: [replacement, pod-request, job, restart]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 2}}
kueue: {gates: {TASFailedNodeReplacementFailFast: false}}
steps:
  - submit: {job: train, pods: 1, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}}}]}}
  - addNode: {r1/c: {cpu: 2}}
  - removeNode: b
    expect: {train: {evicted: false, nodes: {c: 1}}}
  - removeNode: c
  - stop: scheduler
  - addNode: {r1/d: {cpu: 2}}
  - start: scheduler
    expect: {train: {evicted: false, nodes: {d: 1}}}
