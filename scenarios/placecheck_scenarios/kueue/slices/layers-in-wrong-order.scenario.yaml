name: Layers from fine to coarse pass the webhook, and the job waits
system: kueue
covers: [layers, validation, job]
cluster: {levels: {block: 1, rack: 1, host: 1}}
steps:
  - submit: {job: train, pods: 4, required: block, slices: {host: 4, rack: 2}}
    expect: {train: {state: [pending, rejected], because: invalid}}
