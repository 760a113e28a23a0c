name: Without replacement on taints, a tainted node stays in the assignment
system: kueue
covers: [taint-failure, job]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {gates: {TASReplaceNodeOnNodeTaints: false}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/r1-h3
  - taint: {r1-h2: "broken:NoExecute"}
    expect: {train: {evicted: false, unchanged: true}}
