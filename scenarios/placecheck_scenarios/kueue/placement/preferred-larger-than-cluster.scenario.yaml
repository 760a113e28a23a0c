name: A job that prefers a rack waits if the whole cluster is too small
system: kueue
covers: [preferred, job]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 5, preferred: rack}
    expect: {train: {state: pending, because: room}}
