name: A job that requires a host gets the only one that is large enough
system: [kueue, koordinator]
covers: [portable-required]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 3}
  nodes: {r2-h1: {cpu: 4}}
steps:
  - submit: {job: a, pods: 4, required: host}
    expect: {a: {nodes: {r2-h1: 4}}}
