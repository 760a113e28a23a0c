name: Preferred node affinity plays no part by default
system: kueue
covers: [preferred-affinity, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 8, labels: {disk: fast}}}
steps:
  - submit: {job: train, pods: 2, required: rack, prefers: [{labels: {disk: fast}}]}
    heuristic: {train: {nodes: {a: 2}}}
