name: A job that has lost a node gets the spare one before a waiting head can hold it, and needs no more quota
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#hot-swap-support
system: kueue
covers: [replacement, order-across-queues, blocked-preemptor, job]
pods: false
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {quota: {cpu: 2}}, strict: {strict: true}}}
steps:
  - submit: {job: train, pods: 2, required: rack, affinity: {host: [r1-h1, r1-h2, r1-h4]}}
  - submit: {job: head, pods: 3, required: rack, queue: strict, priority: 9, affinity: {host: [r1-h2, r1-h3, r1-h4]}}
  - addNode: r1/r1-h4
    expect: {head: pending}
  - removeNode: r1-h1
    expect: {train: {evicted: false, nodes: {r1-h2: 1, r1-h4: 1}}, head: pending}
