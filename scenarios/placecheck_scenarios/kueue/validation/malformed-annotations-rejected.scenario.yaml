name: A level that is no label name, or an unconstrained that is no boolean, is rejected
system: kueue
covers: [validation, trainjob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {trainjob: level, annotations: {kueue.x-k8s.io/podset-required-topology: "not a label"}}
    expect: {level: rejected}
  - submit: {trainjob: boolean, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: "yes"}}
    expect: {boolean: rejected}
