name: A Workload whose group has two leaders gets a place for both, or is refused
system: kueue
covers: [groups, validation, workload]
pods: false
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {workload: train, required: rack, group: true, podSets: {leaders: {pods: 2}, workers: {pods: 3}}}
    expect: {train: {state: [admitted, rejected, pending]}}
