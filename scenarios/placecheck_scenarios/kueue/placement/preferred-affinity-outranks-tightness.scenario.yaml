name: With its gate on, preferred node affinity outranks a tight fit
system: kueue
covers: [preferred-affinity, trainjob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 8, labels: {disk: fast}}}
kueue: {gates: {TASRespectNodeAffinityPreferred: true}}
steps:
  - submit: {trainjob: train, numNodes: 2, required: rack, prefers: [{labels: {disk: fast}}]}
    expect: {train/node: {nodes: {b: 2}}}
