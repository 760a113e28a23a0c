name: Asking for none of a resource that no node has costs nothing
system: kueue
covers: [leaf-room, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: train, pods: 2, resources: {cpu: 1, nvidia.com/gpu: 0}, required: host}
    expect: {train: {bound: 2}}
