name: A Job's minimum must be less than its parallelism
system: kueue
covers: [validation, partial-admission, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: train, pods: 2, minPods: 2, required: rack}
    expect: {train: rejected}
