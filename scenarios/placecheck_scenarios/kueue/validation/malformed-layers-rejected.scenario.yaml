name: Layers that do not divide each other, repeat a level, or are no JSON are rejected
system: kueue
covers: [validation, layers, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: uneven, pods: 6, slices: {rack: 6, host: 4}}
    expect: {uneven: rejected}
  - submit: {job: repeated, pods: 4, slices: {host: 4, kubernetes.io/hostname: 2}}
    expect: {repeated: rejected}
  - submit: {job: garbled, annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: "rack: 2"}}
    expect: {garbled: rejected}
