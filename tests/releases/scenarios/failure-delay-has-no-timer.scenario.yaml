name: While a job's pods stay, the end of a node's failure delay is noticed only with the next change to the node
system: kueue
needs: {before: v0.19.0}
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/c
  - failNode: {node: b, ago: 20}
  - wait: 12
    expect: {train: {unchanged: true}}
  - taint: {b: "broken:NoSchedule"}
    expect: {train: {nodes: {a: 1, c: 1}}}
