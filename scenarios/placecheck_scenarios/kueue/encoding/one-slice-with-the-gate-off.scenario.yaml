name: Without TASAssignmentsEncodingByHostnamePrefix there is always one slice
system: kueue
covers: [encoding, job]
pods: false
cluster:
  levels: {rack: 2, host: 128}
  names: eks
  node: {cpu: 1}
kueue: {gates: {TASAssignmentsEncodingByHostnamePrefix: false}}
steps:
  - submit: {job: train, pods: 256, preferred: rack}
    expect: {train: {stored: {slices: 1}}}
