name: Without TASMultiLayerTopology a job with layers is rejected
system: kueue
covers: [layers, validation, job]
cluster: {levels: {rack: 1, host: 1}}
kueue: {gates: {TASMultiLayerTopology: false}}
steps:
  - submit: {job: train, pods: 4, slices: {rack: 4, host: 2}}
    expect: {train: rejected}
