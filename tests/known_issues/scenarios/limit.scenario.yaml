name: A job is charged for its containers' own limits, and not for a smaller default
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 8}}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - apply: {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, defaultRequest: {cpu: 1}}]}}
  - submit: {job: train, pods: 2, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}}}]}}
