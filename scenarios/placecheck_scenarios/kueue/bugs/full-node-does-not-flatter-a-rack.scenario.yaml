name: A node too small for anything does not make a rack look big enough for a group
source: https://github.com/kubernetes-sigs/kueue/issues/10783
system: kueue
covers: [groups, workload]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 500m}, r2/c: {cpu: 2}}
steps:
  - submit: {workload: pair, required: rack, group: true, podSets: {leader: {}, worker: {}}}
    expect: {pair: {nodes: {c: 2}}}
