name: Two heads that want the same victim do not count on its room twice
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
system: kueue
covers: [preemption, order-across-queues, job]
pods: false
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
kueue:
  queues:
    a: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    b: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
  cohorts: {lab: {quota: {cpu: 4}}}
steps:
  - submit: {job: p1, pods: 2, required: host, queue: guest, priority: 1, affinity: {host: [r1-h1]}}
  - submit: {job: p2, pods: 2, required: host, queue: guest, priority: 2}
  - editQueue: {a: {quota: {cpu: 2}}, b: {quota: {cpu: 2}}}
  - cordon: [r1-h1, r1-h2]
  - submit: {job: first, pods: 2, required: host, queue: a, priority: 5}
  - submit: {job: second, pods: 2, required: host, queue: b, priority: 4}
  - uncordon: r1-h1
    expect: {first: {nodes: {r1-h1: 2}}, second: pending, p1: {evicted: Preempted}, p2: {evicted: false}}
  - uncordon: r1-h2
    expect: {second: {nodes: {r1-h2: 2}}, p2: {evicted: Preempted}, first: {evicted: false}}
