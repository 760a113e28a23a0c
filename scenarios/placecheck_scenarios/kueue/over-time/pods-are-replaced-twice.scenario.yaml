name: A pod that fails or is deleted is replaced where it was, time after time, with or without an index
system: kueue
covers: [gating, greedy-ungating, rank-order, sub-groups, job, jobset, podgroup]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 2}, r2/c: {cpu: 2}, r2/d: {cpu: 2}, r3/e: {cpu: 1}, r3/f: {cpu: 1}, r3/g: {cpu: 1}}
steps:
  - submit: {job: plain, pods: 3, indexed: false, required: rack, nodeSelector: {rack: r1}}
  - submit: {jobset: set, jobs: {workers: {replicas: 2, pods: 2}}, required: rack, nodeSelector: {rack: r2}}
    expect: {set/workers: &set {nodes: {c: 2, d: 2}, ranks: ordered, bound: 4}}
  - submit: {podgroup: group, pods: 3, required: rack, nodeSelector: {rack: r3}}
    expect: {group: &group {nodes: {e: 1, f: 1, g: 1}, ranks: ordered, bound: 3, gated: 0}}
  - drain: [b, d, g]
    expect: {plain: &plain {nodes: {a: 1, b: 2}, bound: 3}, set/workers: *set, group: *group}
  - failPods: group/main/1
    expect: {group: *group}
  - failPods: group
    expect: {group: *group}
  - failPods: set/workers/1
    expect: {set/workers: *set}
  - drain: [a, c]
    expect: {plain: *plain, set/workers: *set}
