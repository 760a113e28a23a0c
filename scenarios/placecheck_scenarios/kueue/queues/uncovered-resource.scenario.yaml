name: A job waits if its queue does not cover a resource that it requests
system: kueue
covers: [quota, job]
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {resources: [cpu]}}}
steps:
  - submit: {job: train, resources: {cpu: 1, memory: 1Gi}, required: rack}
    expect: {train: {state: pending, because: quota}}
