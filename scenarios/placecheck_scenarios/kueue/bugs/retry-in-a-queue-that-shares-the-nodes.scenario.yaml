name: A job that waits for room gets it when a job of another queue finishes
system: kueue
covers: [placed-usage, order-across-queues, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {queues: {a: {}, b: {}}}
steps:
  - submit: {job: first, required: rack, queue: a}
  - submit: {job: second, required: rack, queue: b}
  - finish: first
    expect: {second: admitted}
