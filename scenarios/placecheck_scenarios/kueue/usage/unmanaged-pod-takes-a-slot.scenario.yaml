name: An unmanaged pod that requests nothing still takes a pod slot
system: kueue
covers: [unmanaged-usage, leaf-room, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {pods: 2, used: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {state: pending, because: room}}
