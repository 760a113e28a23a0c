name: A slice level without a size, or a size without a level, is rejected
system: kueue
covers: [validation, slices, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: no-size, annotations: {kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname}}
    expect: {no-size: rejected}
  - submit: {job: no-level, annotations: {kueue.x-k8s.io/podset-slice-size: "1"}}
    expect: {no-level: rejected}
