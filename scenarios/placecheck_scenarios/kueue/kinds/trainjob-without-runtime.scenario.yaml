name: A TrainJob whose runtime does not exist is rejected
system: kueue
covers: [trainjob, validation]
cluster: {levels: {rack: 1, host: 1}}
missing: ClusterTrainingRuntime/missing
steps:
  - submit: {trainjob: train, required: rack, manifest: {spec: {runtimeRef: {name: missing}}}}
    expect: {train: rejected}
