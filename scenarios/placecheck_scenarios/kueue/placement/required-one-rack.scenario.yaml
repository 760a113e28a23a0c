name: A job that requires a rack gets the one that can hold it
system: kueue
covers: [required, job]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
  nodes: {r1-h3: {cpu: 0}}
steps:
  - submit: {job: train, pods: 3, required: rack}
    expect: {train: {domains: {rack: {r2: 3}}, bound: 3}}
