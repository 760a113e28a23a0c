name: A Workload cannot claim to hold quota without saying which
source: https://github.com/kubernetes-sigs/kueue/pull/14014
system: kueue
needs: [{since: v0.18.6}]
covers: [immutable-fields, job]
pods: false
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 1}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - editWorkload: {job: train, reserved: true}
    refused: status.admission
    expect: {train: pending}
