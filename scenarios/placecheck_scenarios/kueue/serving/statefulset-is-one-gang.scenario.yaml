name: A StatefulSet is one gang in the order of its ordinals, also after it has been preempted
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/statefulset.md
system: kueue
covers: [statefulset, rank-order]
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {statefulset: db, replicas: 3, required: rack, ordered: true}
    expect: {db: {within: rack, ranks: ordered, bound: 3}}
  - submit: {job: urgent, pods: 4, priority: 1}
    expect: {urgent: {bound: 4}, db: {state: pending, evicted: Preempted}}
  - delete: urgent
    expect: {db: {within: rack, ranks: ordered, bound: 3}}
