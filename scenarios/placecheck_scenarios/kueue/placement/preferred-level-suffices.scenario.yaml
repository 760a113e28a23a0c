name: A job that prefers a rack gets one when one suffices
system: kueue
covers: [preferred, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r2/b: {cpu: 2}, r2/c: {cpu: 2}}
steps:
  - submit: {mpijob: pi, workers: 4, preferred: rack, launcher: {resources: {memory: 1Gi}}}
    expect: {pi/worker: {in: {rack: r2}}}
