name: Without PartialAdmission a minimum counts for nothing
system: kueue
covers: [partial-admission, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 3}
kueue: {gates: {PartialAdmission: false}}
steps:
  - submit: {job: train, pods: 4, minPods: 2, required: rack}
    expect: {train: {state: pending, because: room}}
