name: A gate replaces a node that has not been ready for half a minute, pods or not
system: kueue
covers: [node-failure, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {gates: {TASReplaceNodeOnPodTermination: false}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/r1-h3
  - failNode: r1-h1
    expect: {train: {unchanged: true}}
  - recoverNode: r1-h1
  - failNode: {node: r1-h2, ago: 60}
    expect: {train: {nodes: {r1-h1: 1, r1-h3: 1}}}
