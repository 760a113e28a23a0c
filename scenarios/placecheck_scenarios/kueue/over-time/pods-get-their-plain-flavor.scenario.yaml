name: Pods that Kueue starts itself get the labels and tolerations of a flavor that has no topology
description: >-
  Only the flavor's tolerations let a pod onto a node, and only its labels keep it from the empty one. The room that is
  left for the last job shows where they went.
system: kueue
covers: [gating, flavor-choice, podgroup, lws, job]
cluster:
  levels: [rack, host]
  nodes:
    r1/a-empty: {cpu: 1000, taints: pooled}
    r1/b: {labels: {pool: owned}, cpu: 10, taints: pooled}
    r1/c: {labels: {pool: spot}, cpu: 10, taints: pooled}
kueue:
  flavors:
    owned: {nodes: {pool: owned}, tolerations: pooled, topology: false}
    spot: {nodes: {pool: spot}, tolerations: pooled, topology: false}
    tas: {tolerations: pooled}
  queues:
    main: {flavors: [owned, spot], quota: {owned: {cpu: 6}, spot: {cpu: 6}}}
    gauges: {flavors: [tas]}
steps:
  - submit: {pod: pod}
    expect: {pod: {flavor: owned, bound: 1}}
  - submit: {podgroup: group, roles: {small: {}, large: {resources: {cpu: 6}}}}
    expect: {group/small: {flavor: owned, bound: 1}, group/large: {flavor: spot, bound: 1}}
  - submit: {lws: serve, size: 2, leader: {}}
    expect: {serve-0: {flavor: owned, bound: 2}}
  - submit: {job: job, pods: 2}
    expect: {job: {flavor: owned, bound: 2}}
  - submit: {job: gauge, queue: gauges, pods: 20, minPods: 1, required: rack, affinity: {host: [b, c]}}
    expect: {gauge: {nodes: {b: 4, c: 4}}}
