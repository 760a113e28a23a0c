name: A job does not get a host on which an earlier job of its cycle has left room for each of its pod sets, but not for both
source: https://github.com/kubernetes-sigs/kueue/issues/14437
system: kueue
covers: [one-cycle, several-pod-sets, workload]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/small: {cpu: 0}}
kueue:
  queues: {red: {cohort: lab}, blue: {cohort: lab}}
steps:
  - submit: {workload: first, podSets: {main: {pods: 1}}, required: rack, queue: red, priority: 1}
  - submit: {workload: pair, podSets: {leader: {pods: 1}, workers: {pods: 1}}, required: rack, queue: blue}
  - addNode: {r1/a: {cpu: 2}}
    expect: {first: admitted, pair: pending}
