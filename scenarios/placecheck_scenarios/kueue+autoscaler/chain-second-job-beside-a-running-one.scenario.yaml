name: A job gets the room that a running one leaves
system: kueue+autoscaler
covers: [chain-booking, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
source: https://github.com/kubernetes/autoscaler/issues/9805
steps:
  - submit: {job: a, pods: 2, required: rack}
  - submit: {job: b, pods: 2, required: rack}
    expect: {b: admitted}
  - advance: 600
    expect: {a: {bound: 2}, b: {bound: 2}}
