name: Under LowerOrNewerEqualPriority a job evicts an equal that came after it, and no other equal
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#preemption
system: kueue
covers: [preemption, queue-order, job]
pods: false
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerOrNewerEqualPriority}}}
steps:
  - submit: {job: elder, required: rack, priority: 1}
  - submit: {job: large, pods: 3, required: rack, priority: 1}
    expect: {large: pending, elder: {evicted: false}}
  - submit: {job: newer, required: rack, priority: 1}
  - submit: {job: higher, required: rack, priority: 2}
  - finish: elder
    expect: {large: pending, newer: {evicted: false}, higher: {evicted: false}}
  - finish: higher
    expect: {large: admitted, newer: {state: pending, evicted: Preempted}}
  - submit: {job: last, pods: 3, required: rack, priority: 2}
    expect: {last: admitted, large: {evicted: Preempted}}
