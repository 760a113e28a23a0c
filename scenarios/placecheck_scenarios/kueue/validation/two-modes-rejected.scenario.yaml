name: A pod set that both requires and prefers a level is rejected
system: kueue
covers: [validation, mpijob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {mpijob: pi, required: rack, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}
    expect: {pi: rejected}
