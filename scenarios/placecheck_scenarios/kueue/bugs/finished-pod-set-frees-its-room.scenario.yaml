name: A TrainJob's initializer gives its node back when it has finished
source: https://github.com/kubernetes-sigs/kueue/issues/15219
system: kueue
covers: [placed-usage, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: first, required: rack, initializers: {dataset: {}}}
  - finish: first/dataset-initializer
  - submit: {job: second, required: rack}
    expect: {second: admitted}
