name: Among equal priorities, freed room goes to the job that has waited longest
system: kueue
covers: [queue-order, identical-workloads, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: blocker, pods: 2, required: rack}
  - submit: {trainjob: older, numNodes: 2, required: rack}
  - submit: {trainjob: newer, numNodes: 2, required: rack}
  - finish: blocker
    expect: {older: admitted, newer: pending}
