name: Requiring a host puts every pod on one node
system: kueue
covers: [required, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 3}, r2/c: {cpu: 5}}
steps:
  - submit: {mpijob: pi, workers: 4, required: host}
    expect: {pi/worker: {nodes: {c: 4}}}
