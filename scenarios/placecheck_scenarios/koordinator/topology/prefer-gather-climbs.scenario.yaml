name: A gang that prefers a rack takes one if it can, then one block, and then the cluster
system: koordinator
covers: [prefer-gather]
cluster:
  levels: {block: 2, rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 2, preferred: rack}
    expect: {a: {within: rack}}
  - submit: {job: b, pods: 3, preferred: rack}
    expect: {b: {within: block, spans: {rack: 2}}}
  - submit: {job: c, pods: 3, preferred: rack}
    expect: {c: {spans: {block: 2}}}
