name: A new pod stays gated while its host awaits a replacement
source: https://github.com/kubernetes-sigs/kueue/pull/14099
system: kueue
needs: [{since: v0.18.6}]
covers: [replacement, gating, workload]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
kueue: {gates: {TASFailedNodeReplacementFailFast: false}}
steps:
  - submit: {workload: train, podSets: {main: {pods: 2}}, required: rack}
  - failNode: b
  - drain: b
    expect: {train: {gated: 1, bound: 1}}
  - addNode: r1/c
    expect: {train: {nodes: {a: 1, c: 1}, bound: 2}}
