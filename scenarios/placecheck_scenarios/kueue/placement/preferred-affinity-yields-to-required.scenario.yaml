name: A required rack is found even if the best-scored one is too small
system: kueue
covers: [preferred-affinity, required, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4}, r2/b: {cpu: 1, labels: {disk: fast}}}
kueue: {gates: {TASRespectNodeAffinityPreferred: true}}
steps:
  - submit: {job: train, pods: 3, required: rack, prefers: [{labels: {disk: fast}}]}
    expect: {train: {nodes: {a: 3}}}
