name: In a group of two single pods, the first is placed as the worker
system: kueue
covers: [groups, workload]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}}
steps:
  - submit: {workload: pair, required: rack, group: true, podSets: {first: {}, second: {}}}
    expect: {pair: {spans: {host: 2}}}
    heuristic: {pair/second: {nodes: {a: 1}}}
