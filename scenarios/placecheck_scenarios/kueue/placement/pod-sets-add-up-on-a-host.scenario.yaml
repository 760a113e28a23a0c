name: All pod sets of a job count on a host, a leader's slot included, when they are placed and when they are moved
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
system: kueue
covers: [several-pod-sets, groups, replacement, workload]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r2/b: {cpu: 9, pods: 3}}
steps:
  - submit: {workload: group, required: host, group: true, podSets: {leader: {}, workers: {pods: 3}}}
    expect: {group: {state: pending, because: room}}
  - delete: group
  - submit: {workload: sets, required: host, podSets: {w: {}, x: {}, y: {}, z: {}}}
    expect: {sets: {spans: {host: 2}}}
    heuristic: {sets: {nodes: {a: 3, b: 1}}}
  - addNode: {r1/c: {cpu: 1}, r1/d: {cpu: 1}}
  - removeNode: a
    expect: {sets: {evicted: false}}
    heuristic: {sets: {nodes: {b: 2, c: 1, d: 1}}}
