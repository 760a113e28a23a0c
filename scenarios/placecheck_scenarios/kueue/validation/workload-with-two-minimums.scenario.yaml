name: At most one pod set of a Workload may have a minimum
system: kueue
covers: [validation, partial-admission, workload]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {workload: train, required: rack, podSets: {a: {pods: 2, minPods: 1}, b: {pods: 2, minPods: 1}}}
    expect: {train: rejected}
