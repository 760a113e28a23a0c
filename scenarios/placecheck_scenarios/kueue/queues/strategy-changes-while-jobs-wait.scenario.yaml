name: A queue follows the strategy and the priorities that it has now
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
system: kueue
covers: [queue-order, job]
pods: false
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {strict: true}}}
steps:
  - submit: {job: large, pods: 4, required: rack, priority: 5}
  - submit: {job: first, required: rack, priority: 1}
    expect: {first: {state: pending, because: order}}
  - editQueue: {main: {strict: false}}
    expect: {first: admitted, large: pending}
  - editQueue: {main: {strict: true}}
  - submit: {job: second, required: rack, priority: 2}
  - submit: {job: third, required: rack, priority: 1}
    expect: {second: pending, third: pending}
  - editWorkload: {job: third, priority: 6}
    expect: {third: admitted, second: pending}
  - submit: {job: fourth, required: rack, priority: 3}
  - delete: fourth
  - editWorkload: {job: large, active: false}
    expect: {second: admitted}
