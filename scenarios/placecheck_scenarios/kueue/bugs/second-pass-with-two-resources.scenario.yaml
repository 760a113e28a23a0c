name: A job that uses all of its quota of two resources gets its second pass
system: kueue
covers: [second-pass, quota, job]
cluster: {levels: {rack: 1, host: 1}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler, quota: {cpu: 1, memory: 1Gi}}}
steps:
  - submit: {job: train, resources: {cpu: 1, memory: 1Gi}, required: rack}
  - answerCheck: train
    expect: {train: {bound: 1}}
