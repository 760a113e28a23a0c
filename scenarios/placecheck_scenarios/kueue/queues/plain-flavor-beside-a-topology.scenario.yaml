name: A pod set may pay credits in a plain flavor, and take its CPUs from one with a topology
system: kueue
covers: [one-flavor, excluded-resources, job]
cluster: {levels: {rack: 2, host: 1}}
kueue:
  config: {resources: {transformations: [{input: cpu, outputs: {example.com/credit: 1}}]}}
  flavors: {tas: {}, budget: {topology: false}}
  queues:
    main: {groups: [{flavors: tas, resources: [cpu]}, {flavors: budget, resources: [example.com/credit]}]}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {within: rack}}
