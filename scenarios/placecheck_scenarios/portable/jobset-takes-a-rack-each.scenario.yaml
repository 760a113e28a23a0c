name: Each replicated Job of a JobSet lies within a rack of its own choosing
system: [kueue, koordinator]
covers: [portable-required, jobset]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {jobset: set, required: rack, jobs: {a: {pods: 3}, b: {pods: 3}}}
    expect: {set/a: {within: rack, ranks: ordered}, set/b: {within: rack, ranks: ordered}}
