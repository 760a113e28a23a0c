name: An unmanaged pod that has succeeded takes nothing
system: kueue
covers: [unmanaged-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1, used: {cpu: 1}}
steps:
  - stopPod: used-r1-h1
  - submit: {job: train, required: rack}
    expect: {train: {bound: 1}}
