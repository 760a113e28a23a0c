name: An MPIJob that waits is admitted once it is resized to fit
system: kueue
covers: [mpijob]
cluster:
  levels: {rack: 1, host: 2}
  node: {nvidia.com/gpu: 1}
steps:
  - submit: {mpijob: pi, workers: 3, resources: {nvidia.com/gpu: 1}, required: rack}
    expect: {pi: pending}
  - resize: {job: pi, to: 2}
    expect: {pi/worker: {count: 2, bound: 2}}
