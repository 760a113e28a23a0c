name: A job with a minimum gets as many pods as its quota allows
system: kueue
covers: [partial-admission, quota, job]
cluster: {levels: {rack: 1, host: 2}}
kueue: {queues: {main: {quota: {cpu: 5}}}}
steps:
  - submit: {job: train, pods: 8, minPods: 2, required: rack}
    expect: {train: {count: 5}}
