name: The pod sets of a job need quota together
system: kueue
covers: [quota, several-pod-sets, mpijob]
cluster: {levels: {rack: 1, host: 2}}
kueue: {queues: {main: {quota: {cpu: 4}}}}
steps:
  - submit: {mpijob: pi, workers: 4, required: rack}
    expect: {pi: {state: pending, because: quota}}
