name: A job with a minimum gets as many pods as one rack can hold
system: kueue
covers: [partial-admission, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 2}, r2/c: {cpu: 3}}
steps:
  - submit: {job: train, pods: 8, minPods: 2, required: rack}
    expect: {train: {count: 4, in: {rack: r1}, bound: 4}}
