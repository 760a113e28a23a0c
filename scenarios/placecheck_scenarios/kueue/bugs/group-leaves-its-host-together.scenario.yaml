name: A group that requires a host, and loses it, moves to one other host
source: https://github.com/kubernetes-sigs/kueue/issues/6957
system: kueue
covers: [replacement, groups, workload]
pods: false
cluster:
  levels: [host]
  nodes: {a: {cpu: 2}}
steps:
  - submit: {workload: pair, required: host, group: true, podSets: {leader: {}, worker: {}}}
  - addNode: {b: {cpu: 1}, c: {cpu: 2}}
  - removeNode: a
    expect: {pair: {within: host}}
