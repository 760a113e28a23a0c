name: A lone pod is a gang of one, and frees its room when it ends
system: kueue
covers: [podgroup, single-pod]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
steps:
  - submit: {pod: first, required: rack}
  - submit: {pod: second, required: rack}
    expect: {second: pending}
  - finish: first
    expect: {first: finished, second: {bound: 1}}
