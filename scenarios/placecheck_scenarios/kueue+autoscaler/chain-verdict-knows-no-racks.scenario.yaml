name: A Provisioned request does not promise that a required rack has room
system: kueue+autoscaler
covers: [chain-topology, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: a, pods: 3, required: rack}
    expect: {a: {state: [reserved, pending], placed: false}}
