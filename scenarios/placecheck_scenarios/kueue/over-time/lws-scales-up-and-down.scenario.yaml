name: A LeaderWorkerSet gives back the replicas that it drops, and gets them anew
system: kueue
covers: [lws, placed-usage, quota, edited-job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4}, r2/b: {cpu: 4}}
steps:
  - submit: {lws: serve, size: 3, leader: {resources: {cpu: 2}}, group: true, required: rack, priority: 5}
    expect: {serve-0: {within: rack, bound: 3, priority: 5}, ClusterQueue/main: {usage: {cpu: 4}}}
  - resize: {job: serve, to: 2}
    expect: {serve-0: {unchanged: true}, serve-1: {within: rack, bound: 3, priority: 5}}
  - submit: {job: other, pods: 4, required: rack}
    expect: {other: {state: pending, because: room}}
  - resize: {job: serve, to: 1}
    expect: {serve-0: {unchanged: true}, other: {bound: 4}, ClusterQueue/main: {usage: {cpu: 8}}}
  - resize: {job: serve, to: 2}
    expect: {serve-1: {state: pending, because: room}}
  - finish: other
    expect: {serve-1: {within: rack, bound: 3}}
  - kill: serve-1/worker/1
    expect: {serve-1: {unchanged: true, bound: 3}}
  - resize: {job: serve, to: 0}
    expect: {ClusterQueue/main: {usage: {cpu: 0}}}
