name: A request that Kueue finds to exist already leaves no error in its check
source: https://github.com/kubernetes-sigs/kueue/pull/13785
system: kueue+autoscaler
covers: [failed-write, chain-verdict, job]
pods: false
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 1}}
steps:
  - conflictWrites: {kind: ProvisioningRequest, verb: create}
  - submit: {job: train, required: rack}
    expect: {train: {state: reserved, checks: {capacity: {state: Pending, message: ""}}}}
  - allowWrites: ProvisioningRequest
    expect: {train: {within: rack, checks: {capacity: Ready}}}
