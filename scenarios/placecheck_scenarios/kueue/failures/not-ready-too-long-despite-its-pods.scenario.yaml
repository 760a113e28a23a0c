name: A gate replaces a node that has long been not ready, although the job's pod is still on it
system: kueue
covers: [node-failure, replacement, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {gates: {TASReplaceNodeDueToNotReadyOverFixedTime: true}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/r1-h3
  - failNode: {node: r1-h2, ago: 60}
    expect: {train: {nodes: {r1-h1: 1, r1-h3: 1}}}
