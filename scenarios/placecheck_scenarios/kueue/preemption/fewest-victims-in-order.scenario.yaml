name: Victims are taken from the lowest priority up, and those that are not needed are spared from the highest down
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 8, memory: 1Gi}, preempt: LowerPriority}}
steps:
  - submit: {job: no-cpu, resources: {memory: 1Gi}}
  - submit: {job: p3, pods: 3, priority: 3}
  - submit: {job: p1, priority: 1}
  - submit: {job: p4, pods: 3, priority: 4}
  - submit: {job: p2, priority: 2}
  - submit: {job: four, pods: 4, priority: 9}
    expect: {four: admitted, p1: {evicted: Preempted}, p2: {evicted: false}, p3: {evicted: Preempted}, p4: {evicted: false}}
  - finish: four
    expect: {p1: admitted, p3: admitted}
  - submit: {job: six, pods: 6, priority: 9}
    expect: {six: admitted, p1: {evicted: false}, p2: {evicted: false}, p3: {evicted: Preempted}, p4: {evicted: Preempted}}
  # All that it may take is one short.
  - submit: {job: three, pods: 3, priority: 8}
    expect: {three: pending, p1: {evicted: false}, p2: {evicted: false}}
  - submit: {job: two, pods: 2, priority: 8}
    expect: {two: admitted, p1: {evicted: Preempted}, p2: {evicted: Preempted}, no-cpu: admitted}
  - submit: {job: both, resources: {cpu: 2, memory: 1Gi}, priority: 9}
    expect: {both: admitted, two: {evicted: Preempted}, no-cpu: {evicted: Preempted}}
