name: A queue's usage follows what its jobs hold, and returns to zero
system: kueue
covers: [quota, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
steps:
  - submit: {job: first, pods: 3, required: rack}
    expect: {ClusterQueue/main: {usage: {cpu: 3}}}
  - submit: {job: second, pods: 2, required: rack}
    expect: {second: pending, ClusterQueue/main: {usage: {tas: {cpu: 3}}}}
  - finish: first/main/0
    expect: {ClusterQueue/main: {usage: {cpu: 2}}}
  - finish: first
    expect: {first: {conditions: {Finished: Succeeded}}, second: admitted, ClusterQueue/main: {usage: {cpu: 2}}}
  - delete: {job: second, force: true}
    expect: {ClusterQueue/main: {usage: {cpu: 0}}}
