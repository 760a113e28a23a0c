name: A bare Workload is placed by its topologyRequest
system: kueue
covers: [workload, gating]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {workload: first, podSets: {main: {pods: 3}}, required: rack}
    expect: {first/main: {within: rack, ranks: ordered}}
  - submit: {workload: second, podSets: {main: {pods: 4}}, preferred: rack}
    expect: {second: pending}
  - finish: first
    expect: {second/main: {bound: 4}}
