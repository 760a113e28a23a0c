name: Two flavors that select one node do not both fill it
system: kueue
covers: [overlapping-flavors, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
kueue:
  flavors: {a: {}, b: {}}
  queues: {first: {flavors: a}, second: {flavors: b}}
steps:
  - submit: {job: first, required: rack}
  - submit: {job: second, required: rack, queue: second}
    expect: {second: pending}
