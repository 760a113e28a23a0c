name: A replacement is for the pods that were admitted, in their flavor, on a host that they may use and that has room
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#hot-swap-support
system: kueue
covers: [replacement, node-filters, partial-admission, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 2, labels: {pool: second, disk: ssd}}
  nodes: {r1/a: {}, r1/b: {cpu: 1}}
kueue:
  flavors: {first: {nodes: {pool: first}}, second: {nodes: {pool: second}, tolerations: spot}}
steps:
  - submit: {job: train, pods: 5, minPods: 2, required: rack, affinity: {disk: [ssd]}}
    expect: {train: {count: 3, flavor: second}}
  - addNode:
      r1/c: {cpu: 9, labels: {pool: first}}
      r1/d: {labels: {disk: hdd}}
      r1/e: {taints: broken}
      r1/f: {used: {cpu: 2}}
      r1/g: {cpu: 5, taints: spot}
  - removeNode: a
    expect: {train: {count: 3, flavor: second, nodes: {b: 1, g: 2}, evicted: false}}
