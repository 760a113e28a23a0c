name: The request of an MPIJob counts a launcher that is a worker
system: autoscaler
covers: [derived-requests]
cluster: {levels: {host: 3}, node: {nvidia.com/gpu: 8}}
steps:
  - submit: {mpijob: large, workers: 3, runLauncherAsWorker: true, resources: {nvidia.com/gpu: 8}}
    expect: {large: pending}
  - submit: {mpijob: pi, workers: 3, resources: {nvidia.com/gpu: 8}}
    expect: {pi: admitted}
