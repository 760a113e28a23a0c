name: A job that says it is not unconstrained, and nothing else, is rejected
source: https://github.com/kubernetes-sigs/kueue/issues/15262
system: kueue
covers: [unconstrained, validation, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: train, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: "false"}}
    expect: {train: rejected}
