name: Flavors that share hosts add up their usage there, within one job too, and see it come back
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
description: >-
  Each gauge asks for more than there is and takes what it can get, so its count is the room that was left. In older
  releases, each flavor fills a shared host by itself (https://github.com/kubernetes-sigs/kueue/pull/11210).
system: kueue
needs: [{since: v0.18.0}]
covers: [overlapping-flavors, placed-usage, partial-admission, workload, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 4, labels: {pool: all}}
  nodes: {r1/a: {labels: {disk: fast}}, r2/b: {}, r3/c: {}}
kueue:
  flavors: {fast: {nodes: {disk: fast}}, any: {nodes: {pool: all}}}
  queues: {both: {quota: {fast: {cpu: 3}}}, fast: {flavors: fast}, any: {flavors: any}}
steps:
  - submit: {workload: split, required: host, nodeSelector: {host: a}, podSets: {x: {pods: 3}, y: {pods: 4}}}
    expect: {split: pending}
  - delete: split
  - submit: {job: wide, pods: 6, preferred: host, queue: any, affinity: {host: [b, c]}}
  - submit: {job: one, required: host, queue: any, nodeSelector: {host: a}}
  - submit: {job: two, pods: 2, required: host, queue: fast}
  - submit: {job: gauge-1, pods: 20, minPods: 1, required: host, queue: fast}
    expect: {gauge-1: {count: 1}}
  - finish: two
  - submit: {job: gauge-2, pods: 20, minPods: 1, preferred: host, queue: any}
    expect: {gauge-2: {count: 4}}
