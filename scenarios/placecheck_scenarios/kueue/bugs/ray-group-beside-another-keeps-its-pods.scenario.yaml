name: Each worker group gets its own places, although one stands between the head and its group
system: kueue
covers: [raycluster, groups, several-pod-sets]
cluster:
  levels: [rack, host]
  nodes: {r1/small: {cpu: 2}, r2/large: {cpu: 4}}
steps:
  - submit:
      raycluster: lab
      required: rack
      head: {group: true}
      workerGroups:
        big: {resources: {cpu: 4}}
        near: {group: true}
    # A build that gave the group the large host would leave no room for `big`.
    heuristic: {lab/big: {nodes: {large: 1}, bound: 1}, lab/near: {nodes: {small: 1}, bound: 1}}
