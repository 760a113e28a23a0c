name: A rack's score is the sum of its nodes' scores
system: kueue
covers: [preferred-affinity, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {disk: fast}}, r2/b: {labels: {disk: good}}, r2/c: {labels: {disk: good}}}
kueue: {gates: {TASRespectNodeAffinityPreferred: true}}
steps:
  - submit: {job: train, required: rack, prefers: [{weight: 50, labels: {disk: fast}}, {weight: 30, labels: {disk: good}}]}
    heuristic: {train: {in: {rack: r2}}}
