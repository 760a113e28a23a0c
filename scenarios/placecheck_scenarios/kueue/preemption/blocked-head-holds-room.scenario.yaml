name: A blocked StrictFIFO head keeps other queues out of the room that it waits for
system: kueue
covers: [blocked-preemptor, order-across-queues, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {strict: {strict: true}, other: {}}}
steps:
  - submit: {job: running, required: rack, queue: other}
  - submit: {job: blocked, pods: 2, required: rack, priority: 9}
  - submit: {job: late, required: rack, queue: other}
    heuristic: {late: pending}
