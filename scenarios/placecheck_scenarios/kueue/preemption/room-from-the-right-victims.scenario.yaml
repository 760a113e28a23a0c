name: Preemption for room passes over a host that an unmanaged pod spoils, and counts a victim's slots and all its hosts
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md
system: kueue
covers: [preemption, placed-usage, unmanaged-usage, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 3, pods: 3}
  nodes: {r1/a: {used: {cpu: 1}}, r2/b: {}, r2/c: {}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: lowest, pods: 2, required: host, nodeSelector: {rack: r1}}
  - submit: {job: wide, pods: 6, resources: {cpu: 100m}, required: rack, priority: 1}
  - submit: {job: high, pods: 2, resources: {cpu: 3}, required: rack, priority: 5}
    expect: {high: {nodes: {b: 1, c: 1}}, wide: {evicted: Preempted}, lowest: {evicted: false}}
  - submit: {job: hopeless, resources: {cpu: 3}, required: host, priority: 5}
    expect: {hopeless: pending, lowest: {evicted: false}}
