name: A job with room but without quota waits until the quota is raised
system: kueue
covers: [quota, trainjob]
cluster: {levels: {rack: 1, host: 2}}
kueue: {queues: {main: {quota: {cpu: 3}}}}
steps:
  - submit: {trainjob: train, numNodes: 4, required: rack}
    expect: {train: {state: pending, because: quota}}
  - editQueue: {main: {quota: {cpu: 4}}}
    expect: {train/node: {bound: 4}}
