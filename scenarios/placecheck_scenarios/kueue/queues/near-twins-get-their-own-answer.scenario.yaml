name: A job that differs from a refused one in a single respect is tried, and so is its twin once there is room
system: kueue
covers: [identical-workloads, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 4}
  nodes: {r1/a: {}, r2/b: {}, r3/c: {}, r4/d: {}, r5/e: {cpu: 5, taints: reserved}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: refused, pods: 5, required: rack}
    expect: {refused: {state: pending, because: room}}
  - submit: {job: by-toleration, pods: 5, required: rack, tolerations: reserved}
    expect: {by-toleration: admitted}
  - submit: {job: by-minimum, pods: 5, minPods: 4, required: rack}
    expect: {by-minimum: {count: 4}}
  - submit: {job: by-count, pods: 4, required: rack}
    expect: {by-count: admitted}
  - submit: {job: by-request, pods: 5, required: rack, resources: {cpu: 200m}}
    expect: {by-request: admitted}
  - submit: {job: by-level, pods: 5, preferred: rack}
    expect: {by-level: admitted}
  - submit: {job: elsewhere, required: rack, nodeSelector: {host: e}}
    expect: {elsewhere: pending}
  - submit: {job: by-selector, required: rack}
    expect: {by-selector: admitted}
  - submit: {job: low, pods: 5, required: rack, tolerations: reserved}
    expect: {low: pending}
  - submit: {job: by-priority, pods: 5, required: rack, tolerations: reserved, priority: 1}
    expect: {by-priority: admitted, by-toleration: {evicted: Preempted}}
  - delete: refused
  - addNode: {r6/f: {cpu: 15}}
  - submit: {job: twin, pods: 5, required: rack}
    expect: {twin: admitted}
