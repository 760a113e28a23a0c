name: The node selector with which a check answers reaches the pods of a flavor that has no topology
description: >-
  Only that selector keeps the pods from the empty node. The room that is left for the last job shows where they went.
system: kueue
covers: [gating, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a-empty: {cpu: 1000}, r1/b: {cpu: 4, labels: {request: train}}}
kueue:
  flavors: {plain: {topology: false}, tas: {}}
  checks: {autoscaler: provisioning}
  queues:
    main: {flavors: [plain], checks: autoscaler}
    gauges: {flavors: [tas]}
steps:
  - submit: {job: train, pods: 3}
  - answerCheck: {job: train, nodeSelector: {request: train}}
    expect: {train: {flavor: plain, bound: 3}}
  - submit: {job: gauge, queue: gauges, pods: 4, minPods: 1, required: rack, affinity: {host: [b]}}
    expect: {gauge: {nodes: {b: 1}}}
