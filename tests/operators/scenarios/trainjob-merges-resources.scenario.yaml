name: A TrainJob's pods keep the requests of its runtime that resourcesPerNode does not name
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 1}}
steps:
  - submit:
      trainjob: train
      runtime: mpi
      numNodes: 3
      runLauncherAsNode: true
      resources: {cpu: 1, memory: 1Gi}
      resourcesPerNode: {memory: 2Gi, nvidia.com/gpu: 1}
      required: rack
    expect: {train: {bound: 3}}
