name: A job waits if not even its minimum fits
system: kueue
covers: [partial-admission, job]
cluster:
  levels: {rack: 2, host: 1}
  node: {cpu: 2}
steps:
  - submit: {job: train, pods: 4, minPods: 3, required: rack}
    expect: {train: {state: pending, because: room}}
