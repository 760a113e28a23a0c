name: A Job with fewer completions than its parallelism is placed for its completions
system: kueue
covers: [job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack, manifest: {spec: {parallelism: 5}}}
    expect: {train: {count: 2, bound: 2}}
