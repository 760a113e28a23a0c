name: Draining a queue evicts its jobs and frees their room
system: kueue
covers: [placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue: {queues: {a: {}, b: {}}}
steps:
  - submit: {job: first, required: rack, queue: a}
  - editQueue: {a: {stop: HoldAndDrain}}
    expect: {first: {state: pending, evicted: true}}
  - submit: {job: second, required: rack, queue: b}
    expect: {second: {bound: 1}}
