name: A job that may shrink, but has no room for one whole slice, is told that it waits
system: kueue
covers: [partial-admission, slices, job]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 4, minPods: 1, required: rack, slices: {host: 2}}
    expect: {train: pending}
