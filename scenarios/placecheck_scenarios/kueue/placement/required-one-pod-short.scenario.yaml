name: A job that requires a rack waits if every rack is one pod short
system: kueue
covers: [required, mpijob]
cluster:
  levels: {rack: 3, host: 2}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {mpijob: pi, workers: 3, resources: {nvidia.com/gpu: 8}, required: rack}
    expect: {pi: {state: pending, because: room}}
