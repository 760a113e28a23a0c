name: A job waits and says why if its first pod set has no room now, and its second would have none in an empty cluster
system: kueue
pods: false
cluster: {levels: {host: 1}, node: {cpu: 4}}
steps:
  - submit: {job: running}
  - submit: {workload: train, podSets: {first: {resources: {cpu: 4}}, second: {}}}
    expect: {train: {state: pending, because: room}}
