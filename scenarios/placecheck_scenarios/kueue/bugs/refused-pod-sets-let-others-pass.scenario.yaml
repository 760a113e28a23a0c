name: Two pod sets that find no room in two flavors do not hold up the job behind them
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
system: kueue
covers: [several-pod-sets, flavor-choice, queue-order, workload]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}}}
kueue:
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}}
  queues: {main: {quota: {a: {cpu: 3}}}}
steps:
  # The first flavor has quota for either pod set, but not for both.
  - submit: {workload: big, required: rack, podSets: {x: {pods: 2}, y: {pods: 2}}, priority: 1}
    expect: {big: pending}
  - submit: {job: small, required: rack}
    expect: {small: admitted}
