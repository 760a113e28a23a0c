name: The request of a TrainJob has the pod sets of its runtime
system: autoscaler
covers: [derived-requests]
cluster: {levels: {host: 3}, node: {nvidia.com/gpu: 8}}
steps:
  - submit: {trainjob: first, numNodes: 2, resourcesPerNode: {nvidia.com/gpu: 8}}
    expect: {first: admitted}
  - submit: {trainjob: second, runtime: mpi, numNodes: 2, resources: {nvidia.com/gpu: 8}}
    expect: {second: pending}
