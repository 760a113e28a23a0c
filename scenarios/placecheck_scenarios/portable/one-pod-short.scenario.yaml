name: A TrainJob that is one pod too large for every rack waits, although the cluster has room
system: [kueue, koordinator]
covers: [portable-waiting, trainjob]
cluster:
  levels: {rack: 3, host: 3}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: llm, numNodes: 4, resources: {nvidia.com/gpu: 8}, required: rack}
    expect: {llm: {state: pending, because: room}}
