name: A job that has finished leaves no booking behind
system: kueue+autoscaler
covers: [chain-booking, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: a, pods: 4}
  - finish: a
  - submit: {job: b, pods: 4}
    expect: {b: {bound: 4}}
